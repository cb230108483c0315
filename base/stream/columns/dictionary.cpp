#include "stream/columns/codes.hpp"
#include "stream/columns/layout.hpp"

#include <algorithm>

// Strings with few values; see <cairn/detail/columns/dictionary.hpp>.
namespace cairn::detail {
namespace {

/// Writes what follows a dictionary's codes, and returns its end.
template <class ValueAt>
std::byte* store_values(std::byte* to, std::size_t size, ValueAt value_at) {
    SizedBuilder values;
    for (std::size_t code = 0; code < size; ++code) values.measure(value_at(code).size());
    store_count(to, size);
    std::byte* end = values.place(to + count_bytes, size);
    for (std::size_t code = 0; code < size; ++code) values.write(value_at(code));
    return end;
}

std::uint64_t dictionary_bytes(std::size_t count, std::size_t size, std::uint64_t text_bytes) {
    return std::uint64_t{count} + count_bytes + size * count_bytes + text_bytes;
}

std::span<const Bytes> values_of(Lane& lane) {
    if (lane.values.empty()) {
        const DictionaryValues values(lane.column);
        lane.values.resize(values.size());
        for (std::size_t code = 0; code < values.size(); ++code) lane.values[code] = values[code];
    }
    return lane.values;
}

bool add_dictionary(DictionaryBuilder& builder, const Column& dictionary) {
    const DictionaryValues values(dictionary);
    std::array<std::uint8_t, most_codes> new_codes{};
    for (std::size_t code = 0; code < values.size(); ++code) {
        const std::size_t new_code = builder.code_for(text_of(values[code]));
        if (new_code == StringTable::full) return false;
        new_codes[code] = static_cast<std::uint8_t>(new_code);
    }
    const Codes codes(dictionary);
    for (std::size_t row = 0; row < dictionary.count; ++row) builder.add_code(new_codes[codes.at(row)]);
    return true;
}

bool add_piece(DictionaryBuilder& builder, const Piece& piece) {
    if (!piece.is_column) return builder.add(text_of(piece.bytes));
    if (piece.kind == ColumnKind::dictionary) return add_dictionary(builder, piece.column());
    SizedColumn values(piece.column());
    for (std::size_t left = piece.count; left > 0; --left) {
        if (!builder.add(text_of(values.next()))) return false;
    }
    return true;
}

class DictionaryLayout final : public Layout {
public:
    bool visit(const Column& column, ColumnVisitor& visitor) const override {
        if (column.bytes.size() < std::uint64_t{column.count} + count_bytes) {
            return visitor.count_is_too_large(column.bytes, column.count);
        }
        const Bytes codes = column.bytes.first(column.count);
        const Column values = values_of_dictionary(column);
        if (visitor.checks_codes() && !are_codes_in_order(codes, values.count)) {
            return visitor.malformed(codes, "a dictionary's codes don't name its " + std::to_string(values.count) +
                                                " values in order of first occurrence");
        }
        return visitor.run(RunRole::codes, Type::u_int8, codes) && sized_layout().visit(values, visitor);
    }

    [[nodiscard]] std::uint64_t value_bytes(const Column& column) const override {
        return DictionaryValues(column).bytes_of_all(Codes(column), column.count);
    }

    Value next(Lane& lane, Unpacker& /*unpacker*/) const override {
        return {Type::string, values_of(lane)[static_cast<std::size_t>(lane.take(1)[0])]};
    }

    ColumnKind slice(Lane& lane, std::size_t count, Unpacker& unpacker) const override {
        const std::span<const Bytes> values = values_of(lane);
        const Renumbering used = append_renumbered(unpacker.result, lane.take(count));
        const auto value_at = [&](std::size_t code) { return values[used.old_codes[code]]; };
        std::size_t size = count_bytes;
        for (std::size_t code = 0; code < used.size; ++code) size += count_bytes + value_at(code).size();
        store_values(unpacker.result.extend(size), used.size, value_at);
        return ColumnKind::dictionary;
    }

    bool pack(Pieces& pieces, Packer& packer) const override {
        const std::size_t count = pieces.count();
        if (count < fewest_coded_elements) return false;
        DictionaryBuilder builder(packer.scratch());
        const auto add = [&](const Piece& piece) { return add_piece(builder, piece); };
        if (!std::ranges::all_of(pieces.all, add) || builder.kind() != ColumnKind::dictionary) return false;
        if (std::byte* to = packer.extend(builder.plan(count).bytes)) builder.place(to, count);
        return true;
    }
};

} // namespace

const Layout& dictionary_layout() {
    static constexpr DictionaryLayout layout;
    return layout;
}

DictionaryValues::DictionaryValues(const Column& dictionary) {
    const Column values = values_of_dictionary(dictionary);
    size_ = values.count;
    content_ = values.bytes.data() + size_ * count_bytes;
    starts_[0] = 0;
    for (std::size_t code = 0; code < size_; ++code) {
        starts_[code + 1] = starts_[code] + load_count(&values.bytes[code * count_bytes]);
    }
}

std::uint64_t DictionaryValues::bytes_of_all(Codes codes, std::size_t count) const {
    if (size_ == 1) return std::uint64_t{count} * (*this)[0].size();
    std::uint64_t total = 0;
    for (std::size_t row = 0; row < count; ++row) total += (*this)[codes.at(row)].size();
    return total;
}

DictionaryBuilder::DictionaryBuilder(std::pmr::memory_resource* memory) : values_(memory), codes_(memory) {}
DictionaryBuilder::~DictionaryBuilder() = default;

ColumnKind DictionaryBuilder::kind() const {
    return are_few(values_.size(), codes_.size()) ? ColumnKind::dictionary : ColumnKind::strings;
}

SizedBuilder DictionaryBuilder::as_strings() const {
    SizedBuilder strings;
    for (const std::byte code : codes_.bytes()) strings.measure(values_.at(static_cast<std::size_t>(code)).size());
    return strings;
}

ColumnPlan DictionaryBuilder::plan(std::size_t count) const {
    if (kind() == ColumnKind::strings) return as_strings().plan(count);
    return {dictionary_bytes(count, values_.size(), values_.text_bytes())};
}

std::byte* DictionaryBuilder::place(std::byte* to, std::size_t count) const {
    const auto value_at = [&](std::size_t code) { return bytes_of(values_.at(code)); };
    if (kind() == ColumnKind::dictionary) {
        copy_bytes(to, codes_.bytes());
        return store_values(to + count, values_.size(), value_at);
    }
    SizedBuilder strings = as_strings();
    std::byte* end = strings.place(to, count);
    for (const std::byte code : codes_.bytes()) strings.write(value_at(static_cast<std::size_t>(code)));
    return end;
}

StringsBuilder::StringsBuilder(std::pmr::memory_resource* memory, std::size_t most_rows)
    : is_coded_(most_rows >= fewest_coded_elements), coded_(memory) {}

void StringsBuilder::write_plain(std::string_view value) { plain_.write(bytes_of(value)); }

ColumnPlan StringsBuilder::plan(std::size_t count) const { return is_coded_ ? coded_.plan(count) : plain_.plan(count); }

ColumnKind StringsBuilder::kind() const { return is_coded_ ? coded_.kind() : ColumnKind::strings; }

std::byte* StringsBuilder::place(std::byte* to, std::size_t count) {
    return is_coded_ ? coded_.place(to, count) : plain_.place(to, count);
}

ColumnKind RepeatedStringBuilder::kind() const {
    return are_few(1, count_) ? ColumnKind::dictionary : ColumnKind::strings;
}

ColumnPlan RepeatedStringBuilder::plan() const {
    if (kind() == ColumnKind::dictionary) return {dictionary_bytes(count_, 1, value_.size())};
    return {std::uint64_t{count_} * (count_bytes + value_.size())};
}

std::byte* RepeatedStringBuilder::place(std::byte* to, std::size_t count) const {
    if (kind() == ColumnKind::dictionary) {
        std::fill_n(to, count, std::byte{0});
        return store_values(to + count, 1, [&](std::size_t /*code*/) { return bytes_of(value_); });
    }
    SizedBuilder strings;
    strings.measure(std::uint64_t{count} * value_.size());
    std::byte* end = strings.place(to, count);
    for (std::size_t left = count; left > 0; --left) strings.write(bytes_of(value_));
    return end;
}

} // namespace cairn::detail
