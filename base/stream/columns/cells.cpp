#include "stream/columns/cells.hpp"

#include <algorithm>

namespace cairn::stream {
namespace {

std::uint64_t leaf_fingerprint(const Value& value) {
    return mix(static_cast<std::uint64_t>(value.type), text_of(value.bytes));
}

std::uint64_t add_child(std::uint64_t hash, std::string_view id, std::uint64_t child) {
    return mix(hash, id.empty() ? child : mix(child, id));
}

std::uint64_t spot_fingerprint(const Table::Spot& spot);

std::uint64_t add_rows(std::uint64_t hash, const Table& table, std::size_t first, std::size_t end) {
    for (std::size_t row = first; row < end; ++row) hash = mix(hash, spot_fingerprint(table.at(row)));
    return hash;
}

std::uint64_t spot_fingerprint(const Table::Spot& spot) {
    const auto& [value, table, row] = spot;
    if (!is_container(value.type)) return leaf_fingerprint(value);
    auto hash = static_cast<std::uint64_t>(value.type);
    if (value.type == Type::array && table != nullptr)
        return add_rows(hash, table->inner[0], table->elements_before(row), table->elements_before(row + 1));
    if (value.type == Type::array) {
        const Table elements(detail::column_of_array(value.bytes));
        return add_rows(hash, elements, 0, elements.column.count);
    }
    if (table != nullptr) {
        for (const Table& field : table->inner) hash = add_child(hash, field.id, spot_fingerprint(field.at(row)));
        return hash;
    }
    for (Bytes rest = value.bytes.subspan(1); !rest.empty();) {
        const Entry record = take_entry(rest);
        hash = add_child(hash, record.id, spot_fingerprint({record.value()}));
    }
    return hash;
}

Column records_of(const Value& list) {
    Column records{ColumnKind::records, 0, list.bytes.subspan(1)};
    for (Bytes rest = records.bytes; !rest.empty(); take_entry(rest)) ++records.count;
    return records;
}

} // namespace

std::uint64_t mix(std::uint64_t hash, std::string_view text) {
    constexpr std::size_t word_bytes = sizeof(std::uint64_t);
    for (; text.size() >= word_bytes; text.remove_prefix(word_bytes))
        hash = mix(hash, load_little<std::uint64_t>(bytes_of(text).data()));
    std::uint64_t tail = 1; // Ends up above the bytes, and so tells how many there are.
    for (const char c : text) tail = tail << 8U | static_cast<unsigned char>(c);
    return mix(hash, tail);
}

std::optional<Cell> Cell::find(std::string_view id) const {
    if (type() != Type::list) return std::nullopt;
    if (!is_whole()) {
        const auto field = std::ranges::find(spot_.table->inner, id, &Table::id);
        if (field == spot_.table->inner.end()) return std::nullopt;
        return Cell(field->at(spot_.row), owner_);
    }
    for (Bytes rest = spot_.value.bytes.subspan(1); !rest.empty();) {
        const Entry record = take_entry(rest);
        if (record.id == id) return Cell(record.value());
    }
    return std::nullopt;
}

bool Cell::children_may_hold(std::string_view id) const {
    if (is_whole()) return is_container();
    return std::ranges::any_of(spot_.table->inner, [&](const Table& child) { return child.may_hold(id); });
}

std::uint64_t Cell::fingerprint() const { return spot_fingerprint(spot_); }

bool Cell::operator==(const Cell& other) const {
    if (type() != other.type()) return false;
    if (is_whole() && other.is_whole() && text_of(value().bytes) == text_of(other.value().bytes)) return true;
    return is_container() && Cells(*this) == Cells(other);
}

Cells::Cells(const Cell& parent) : owner_(parent.owner_) {
    const auto& [value, table, row] = parent.spot_;
    if (!parent.is_container()) return;
    if (parent.is_whole()) {
        owner_ = std::make_shared<Table>(value.type == Type::list ? records_of(value)
                                                                  : detail::column_of_array(value.bytes));
        table_ = owner_.get();
        count_ = table_->column.count;
    } else if (value.type == Type::list) {
        table_ = table;
        count_ = table->inner.size();
        row_ = row;
    } else {
        table_ = table->inner.data();
        first_ = table->elements_before(row);
        count_ = table->elements_before(row + 1) - first_;
    }
}

std::string_view Cells::id(std::size_t position) const {
    if (row_) return table_->inner[first_ + position].id;
    return table_->column.kind == ColumnKind::records ? table_->record_at(first_ + position).id : std::string_view();
}

Cell Cells::operator[](std::size_t position) const {
    if (row_) return {table_->inner[first_ + position].at(*row_), owner_};
    return {table_->at(first_ + position), owner_};
}

Cells Cells::part(std::size_t first, std::size_t count) const {
    Cells some = *this;
    some.first_ += first;
    some.count_ = count;
    return some;
}

std::optional<std::size_t> Cells::position_of(std::string_view wanted, std::size_t earlier) const {
    for (std::size_t position = 0; position < count_; ++position) {
        if (id(position) != wanted) continue;
        if (earlier == 0) return position;
        --earlier;
    }
    return std::nullopt;
}

bool Cells::are_numbers() const {
    if (!empty() && !row_ && listed_type(table_->column)) return true;
    for (std::size_t position = 0; position < count_; ++position) {
        if (!id(position).empty() || !is_listable((*this)[position].type())) return false;
    }
    return true;
}

std::uint64_t Cells::fingerprint() const {
    std::uint64_t hash = 0;
    for (std::size_t position = 0; position < count_; ++position)
        hash = add_child(hash, id(position), (*this)[position].fingerprint());
    return hash;
}

bool Cells::same_rows(const Table& a, std::size_t a_first, const Table& b, std::size_t b_first, std::size_t count) {
    return Cells(a, a_first, count) == Cells(b, b_first, count);
}

bool Cells::operator==(const Cells& other) const {
    if (count_ != other.count_) return false;
    if (empty()) return true;
    if (!row_ && !other.row_) {
        const std::optional<bool> same =
            table_->compare_by_column(first_, *other.table_, other.first_, count_, same_rows);
        if (same) return *same;
    }
    for (std::size_t position = 0; position < count_; ++position) {
        if (id(position) != other.id(position) || (*this)[position] != other[position]) return false;
    }
    return true;
}

// An exponential search: the step doubles while stretches are equal, and halves from the first one that isn't.
std::size_t Cells::common_length(const Cells& other) const {
    constexpr std::size_t longest_step = 4096;
    std::size_t end = std::min(count_, other.count_);
    std::size_t same = 0;
    std::size_t step = 1;
    bool is_narrowing = false;
    while (same < end) {
        step = std::min(step, end - same);
        if (part(same, step) == other.part(same, step)) {
            same += step;
        } else {
            end = same + step - 1;
            is_narrowing = true;
        }
        step = is_narrowing ? (end - same + 1) / 2 : std::min(step * 2, longest_step);
    }
    return same;
}

bool Cells::extend(const Cells& next) {
    if (table_ != next.table_ || row_ != next.row_ || first_ + count_ != next.first_) return false;
    count_ += next.count_;
    return true;
}

} // namespace cairn::stream
