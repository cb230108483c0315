#pragma once

#include <cairn/detail/columns/column.hpp>

// A column of lists with the same ids: for each id an entry, whose type is a kind and whose value is a column.
namespace cairn::detail {

/// The column that one entry of a column of `count` lists holds.
CAIRN_INLINE Column column_of_field(const Entry& field, std::size_t count) {
    return {static_cast<ColumnKind>(field.type), count, field.bytes};
}

/// The column of the first field with this id.
CAIRN_API std::optional<Column> find_field(const Column& lists, std::string_view id);

/// The string that every list has in a leading `$type`. Nothing if they differ, or have none, or are no lists.
CAIRN_API std::optional<std::string_view> common_type_name(const Column& column);
/// For such lists: the column of their `$value`. Nothing unless that is their only other field.
CAIRN_API std::optional<Column> tagged_values(const Column& lists);

/// Counts one field into the plan of a column of lists.
CAIRN_INLINE void plan_field(ColumnPlan& lists, std::string_view id, const ColumnPlan& field) {
    lists.bytes += id.size() + header_bytes;
    lists.add(field, 1);
}

CAIRN_INLINE std::byte* field_column_start(std::byte* field, std::string_view id) {
    return field + id.size() + header_bytes;
}

CAIRN_INLINE void store_field_header(std::byte* field, std::string_view id, ColumnKind kind, const std::byte* end) {
    store_header(field, id, static_cast<Type>(kind), static_cast<std::size_t>(end - field_column_start(field, id)));
}

/// Gives a field's builder its room, and returns the end of it.
template <class Builder>
CAIRN_INLINE std::byte* place_field(std::byte* to, std::string_view id, Builder& field, std::size_t count) {
    std::byte* end = field.place(field_column_start(to, id), count);
    store_field_header(to, id, field.kind(), end);
    return end;
}

} // namespace cairn::detail
