#include <cairn/detail/reflect/pointer_columns.hpp>

#include "stream/extent.hpp"
#include "stream/references.hpp"

namespace cairn::detail {

bool StringsReader::bind_strings(Decoder& decoder, const Column& column, std::size_t capacity) {
    if (type_in(column.kind) != Type::string || column.bytes.size() > capacity) return open(decoder, column);
    if (column.kind == ColumnKind::dictionary) {
        codes_ = Codes(column);
        values_ = &decoder.column_state.add<DictionaryValues>(column);
    } else {
        plain_ = SizedColumn(column);
    }
    return decoder.reserve_memory(location, stream::extent_of(column).value_bytes, 1);
}

bool NamesReader::bind_names(Decoder& decoder, const Column& column, std::size_t (*index_of_name)(std::string_view)) {
    if (column.kind != ColumnKind::dictionary) return open(decoder, column);
    auto& table = decoder.column_state.add<Table>(column);
    for (std::size_t code = 0; code < table.names.size(); ++code) {
        table.indices[code] = static_cast<std::uint16_t>(index_of_name(text_of(table.names[code])));
    }
    codes_ = Codes(column);
    table_ = &table;
    return true;
}

FixedColumn<std::uint32_t> reference_indices(const Column& column) {
    const std::optional<Column> indices = stream::reference_field(column);
    if (!indices || indices->kind != FixedColumn<std::uint32_t>::kind) return {};
    return FixedColumn<std::uint32_t>(*indices);
}

std::span<Branch> UnionReader::open_branches(Decoder& decoder, const Column& column) {
    if (column.kind != ColumnKind::union_of_shapes) {
        only_.column = column;
        return {&only_, 1};
    }
    auto& branches = decoder.column_state.add<std::vector<Branch>>();
    for (const Column& branch : union_branches(column)) branches.push_back({branch});
    codes_ = Codes(column);
    branches_ = branches.data();
    return branches;
}

bool UnionReader::open_cursors(Decoder& decoder, std::span<Branch> branches) const {
    for (Branch& branch : branches) {
        if (branch.reader == Branch::by_cursor) branch.cursor = decoder.open_cursor(branch.column, location);
    }
    return !decoder.report.has_failed();
}

} // namespace cairn::detail
