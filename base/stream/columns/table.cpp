#include "stream/columns/table.hpp"

#include "stream/columns/codes.hpp"
#include "stream/columns/layout.hpp"
#include "stream/types.hpp"

#include <algorithm>

namespace cairn::stream {

constexpr std::size_t block_rows = 128;

class Table::Opener final : public detail::ColumnVisitor {
public:
    explicit Opener(Table& table) : table_(table) {}

private:
    bool field(std::string_view field_id, const Column& values) override {
        table_.inner.emplace_back(values, field_id);
        return true;
    }
    bool branch(const Column& values) override { return field({}, values); }
    bool records(const Column& /*values*/) override { return true; }

    Table& table_;
};

Table::Table(const Column& values, std::string_view field_id) : column(values), id(field_id) {
    if (column.kind == ColumnKind::dictionary) {
        inner.emplace_back(detail::values_of_dictionary(column));
    } else if (column.kind == ColumnKind::strings || column.kind == ColumnKind::blobs) {
        content_ = column.bytes.subspan(column.count * count_bytes);
    } else if (column.kind == ColumnKind::arrays) {
        inner.emplace_back(detail::elements_of_arrays(column));
    } else {
        Opener opener(*this);
        detail::layout_of(column.kind).visit(column, opener);
    }
}

const Table::Offsets& Table::make_index() const {
    auto made = std::make_unique<Offsets>();
    Offsets& index = *made;
    if (column.kind == ColumnKind::union_of_shapes) {
        Offsets ranks(inner.size());
        index.reserve((column.count / block_rows + 1) * inner.size());
        for (std::size_t row = 0; row < column.count; ++row) {
            if (row % block_rows == 0) index.insert(index.end(), ranks.begin(), ranks.end());
            ++ranks[code_at(row)];
        }
    } else if (column.kind == ColumnKind::records) {
        index.resize(column.count + 1);
        for (std::size_t row = 0; row < column.count; ++row) {
            const std::byte* end = detail::entry_at(column.bytes.data() + index[row]).end();
            index[row + 1] = static_cast<std::uint32_t>(end - column.bytes.data());
        }
    } else {
        index.resize(column.count + 1);
        for (std::size_t row = 0; row < column.count; ++row)
            index[row + 1] = index[row] + load_count(counts(row, 1).data());
    }
    const Offsets* earlier = nullptr;
    return index_.offsets.compare_exchange_strong(earlier, made.get()) ? *made.release() : *earlier;
}

std::size_t Table::rank(std::size_t code, std::size_t row) const {
    const Bytes in_block = column.bytes.subspan(row - row % block_rows, row % block_rows);
    return offsets()[row / block_rows * inner.size() + code] + detail::count_of(in_block, static_cast<std::byte>(code));
}

bool Table::may_hold(std::string_view record_id) const {
    if (column.kind == ColumnKind::records) return true;
    return std::ranges::any_of(inner,
                               [&](const Table& part) { return part.id == record_id || part.may_hold(record_id); });
}

Bytes Table::counts(std::size_t first, std::size_t count) const {
    return column.bytes.subspan(first * count_bytes, count * count_bytes);
}

Table::Spot Table::at(std::size_t row) const {
    const auto type = static_cast<Type>(column.kind);
    switch (column.kind) {
    case ColumnKind::lists:
    case ColumnKind::arrays: return {{type}, this, row};
    case ColumnKind::strings:
    case ColumnKind::blobs: return {{type, content_.subspan(offset(row), offset(row + 1) - offset(row))}};
    case ColumnKind::dictionary: return inner[0].at(code_at(row));
    case ColumnKind::union_of_shapes: return inner[code_at(row)].at(rank(code_at(row), row));
    case ColumnKind::records: return {record_at(row).value()};
    default: return {{type, fixed_values(row, 1)}};
    }
}

detail::Entry Table::record_at(std::size_t row) const { return detail::entry_at(column.bytes.data() + offset(row)); }

Bytes Table::fixed_values(std::size_t first, std::size_t count) const {
    const std::size_t width = scalar_width(static_cast<Type>(column.kind));
    return column.bytes.subspan(first * width, count * width);
}

Column Table::slice(std::size_t first, std::size_t count, Progress& progress, detail::Buffer& storage) const {
    if (count == column.count) return column;
    if (const Bytes values = fixed_values(first, count); !values.empty()) return {column.kind, count, values};
    if (!progress.lane || progress.row > first) {
        progress.lane = std::make_unique<detail::Lane>(id, column, std::pmr::new_delete_resource());
        progress.row = 0;
    }
    detail::Unpacker unpacker(storage);
    while (progress.row < first) {
        constexpr std::size_t most_skipped = 1024;
        const std::size_t skipped = std::min(first - progress.row, most_skipped);
        unpacker.slice(*progress.lane, skipped);
        storage.truncate(0);
        progress.row += skipped;
    }
    const ColumnKind kind = unpacker.slice(*progress.lane, count);
    progress.row += count;
    return {kind, count, storage.bytes()};
}

std::optional<bool> Table::compare_by_column(std::size_t first, const Table& other, std::size_t other_first,
                                             std::size_t count, SameRows same_rows) const {
    if (column.kind != other.column.kind) return std::nullopt;
    if (const Bytes values = fixed_values(first, count); !values.empty())
        return text_of(values) == text_of(other.fixed_values(other_first, count));
    if (column.kind == ColumnKind::nulls) return true;
    if (column.kind == ColumnKind::lists) {
        return std::ranges::equal(inner, other.inner, [&](const Table& field, const Table& other_field) {
            return field.id == other_field.id && same_rows(field, first, other_field, other_first, count);
        });
    }
    if (column.kind == ColumnKind::dictionary || column.kind == ColumnKind::union_of_shapes)
        return compare_coded(first, other, other_first, count, same_rows);
    const bool is_sized_column = column.kind == ColumnKind::strings || column.kind == ColumnKind::blobs;
    if (!is_sized_column && column.kind != ColumnKind::arrays) return std::nullopt;

    if (text_of(counts(first, count)) != text_of(other.counts(other_first, count))) return false;
    const std::size_t start = offset(first);
    const std::size_t other_start = other.offset(other_first);
    const std::size_t size = offset(first + count) - start;
    if (is_sized_column)
        return text_of(content_.subspan(start, size)) == text_of(other.content_.subspan(other_start, size));
    return same_rows(inner[0], start, other.inner[0], other_start, size);
}

/// The two may number their values or branches differently.
std::optional<bool> Table::compare_coded(std::size_t first, const Table& other, std::size_t other_first,
                                         std::size_t count, SameRows same_rows) const {
    struct Use {
        std::size_t first_index = 0;
        std::size_t count = 0;
    };
    if (count < detail::fewest_coded_elements) return std::nullopt;
    std::vector<Use> uses(detail::most_codes);
    std::vector<std::size_t> other_counts(detail::most_codes);
    for (std::size_t index = 0; index < count; ++index) {
        Use& use = uses[code_at(first + index)];
        if (use.count == 0) use.first_index = index;
        ++use.count;
        const std::size_t other_code = other.code_at(other_first + index);
        ++other_counts[other_code];
        // The codes must pair off one to one.
        const bool has_same_partner = other_code == other.code_at(other_first + use.first_index);
        if (!has_same_partner || other_counts[other_code] != use.count) return std::nullopt;
    }
    return std::ranges::all_of(uses, [&](const Use& use) {
        if (use.count == 0) return true;
        const std::size_t row = first + use.first_index;
        const std::size_t other_row = other_first + use.first_index;
        const std::size_t code = code_at(row);
        const std::size_t other_code = other.code_at(other_row);
        if (column.kind == ColumnKind::dictionary) return same_rows(inner[0], code, other.inner[0], other_code, 1);
        return same_rows(inner[code], rank(code, row), other.inner[other_code], other.rank(other_code, other_row),
                         use.count);
    });
}

} // namespace cairn::stream
