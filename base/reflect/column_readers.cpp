#include <cairn/detail/reflect/columns/pointer_columns.hpp>

#include "stream/columns/layout.hpp"
#include "stream/references.hpp"

#include <algorithm>

namespace cairn::detail {
namespace {

bool may_hold_scalars(const Column& column) {
    if (column.kind == ColumnKind::union_of_shapes)
        return std::ranges::all_of(union_branches(column), may_hold_scalars);
    return column.kind == ColumnKind::records || scalar_width(*type_in(column.kind)) != 0;
}

/// Nothing if a value is no number, or doesn't fit. The result is at most eight times as large as the column.
std::optional<Column> converted(Decoder& decoder, const Column& column, Type type) {
    if (!may_hold_scalars(column)) return std::nullopt;
    const std::size_t width = scalar_width(type);
    if (column.count > SIZE_MAX / width) return std::nullopt;
    auto& values = decoder.column_state.add<std::vector<std::byte>>(column.count * width);
    ColumnCursor cursor(column);
    for (std::size_t row = 0; row < column.count; ++row) {
        const Value value = cursor.next();
        std::byte* to = &values[row * width];
        if (value.type == type) {
            copy_bytes(to, value.bytes);
        } else if (decoder.json != nullptr) {
            if (!convert_scalar(value, type, decoder.json, to)) return std::nullopt;
        } else if (!convert_number(value, type, to)) {
            return std::nullopt;
        }
    }
    return Column{kind_for(type), column.count, values};
}

} // namespace

bool AnyColumn::open(Decoder& decoder, const Column& column) {
    cursor_ = decoder.open_cursor(column, location);
    return cursor_ != nullptr;
}

std::optional<Column> FieldBinder::next(Location& location) {
    if (!walk.advance()) return std::nullopt;
    location = walk.place;
    return column_of_field(entry_with_id(walk.place.id), count);
}

std::optional<Column> FieldBinder::next_as(Type type) {
    Location unused;
    std::optional<Column> column = next(unused);
    if (!column || column->kind == kind_for(type)) return column;
    column = converted(walk.decoder, *column, type);
    must_read_records = !column;
    return column;
}

std::optional<FieldBinder> ListsReader::start_binding(Decoder& decoder, const StructInfo& info, const Column& column,
                                                      std::string_view* found, bool may_be_skipped) {
    // Only a whole record can be probed.
    if (may_be_skipped && decoder.skips_unknown()) return std::nullopt;
    if (!match_columns(decoder, info, column, {found, info.fields.size()}, location)) return std::nullopt;
    return FieldBinder{{decoder, found, {&location, {}, FieldWalk::before_first}}, column.count};
}

bool ListsReader::finish_binding(Decoder& decoder, const Column& column, bool are_fields_bound) {
    is_by_field_ = are_fields_bound;
    if (decoder.report.has_failed()) return false;
    return is_by_field_ || open(decoder, column);
}

bool StringsReader::bind_strings(Decoder& decoder, const Column& column, std::size_t capacity) {
    if (type_in(column.kind) != Type::string || column.bytes.size() > capacity) return open(decoder, column);
    if (column.kind == ColumnKind::dictionary) {
        codes_ = Codes(column);
        values_ = &decoder.column_state.add<DictionaryValues>(column);
        return decoder.reserve_memory(location, values_->bytes_of_all(codes_, column.count), 1);
    }
    plain_ = SizedColumn(column);
    return decoder.reserve_memory(location, sized_layout().value_bytes(column), 1);
}

bool NamesReader::bind_names(Decoder& decoder, const Column& column, const EnumInfo& info) {
    if (column.kind != ColumnKind::dictionary) return open(decoder, column);
    auto& table = decoder.column_state.add<Table>(column);
    for (std::size_t code = 0; code < table.names.size(); ++code) {
        const auto found = std::ranges::find(info.each, text_of(table.names[code]), &EnumeratorKey::name);
        if (found != info.each.end()) table.enumerators[code] = &*found;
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
    cursors_before_ = decoder.cursors_opened;
    if (column.kind == ColumnKind::union_of_shapes) {
        auto& branches = decoder.column_state.add<std::vector<Branch>>();
        for (const Column& branch : union_branches(column)) branches.push_back({.column = branch});
        codes_ = Codes(column);
        branches_ = branches;
    } else {
        only_.column = column;
        branches_ = {&only_, 1};
    }
    return branches_;
}

bool UnionReader::open_cursors(Decoder& decoder) {
    for (Branch& branch : branches_) {
        if (branch.reader == Branch::by_cursor) branch.cursor = decoder.open_cursor(branch.column, location);
    }
    can_read_ahead_ = codes_ && decoder.cursors_opened == cursors_before_;
    return !decoder.report.has_failed();
}

} // namespace cairn::detail
