#pragma once

#include <cairn/detail/columns/arrays.hpp>
#include <cairn/error.hpp>
#include <cairn/limits.hpp>

#include <algorithm>

namespace cairn::stream {

using detail::Column;
using detail::ColumnKind;
using detail::count_bytes;
using detail::Entry;
using detail::header_bytes;
using detail::load_count;
using detail::scalar_width;
using detail::store_count;
using detail::take_entry;
using detail::Value;

inline constexpr std::byte big_order{'B'};
inline constexpr Type classic_float{9};
inline constexpr Type classic_double{10};
/// No record has this type.
inline constexpr Type forbidden_type{255};

constexpr bool is_container(Type type) { return type == Type::list || type == Type::array; }
constexpr bool is_later(Type type) { return type > Type::array && type != forbidden_type; }
constexpr bool is_real(Type type) { return type == Type::float32 || type == Type::float64; }
constexpr bool is_number(Type type) { return scalar_width(type) != 0 && type > Type::character; }
constexpr bool is_integer(Type type) { return is_number(type) && !is_real(type); }
constexpr bool is_sized(Type type) { return type == Type::string || type == Type::blob; }
/// Whether XML writes an array of it as `of="type"`.
constexpr bool is_listable(Type type) { return type == Type::boolean || is_number(type); }
/// The type of a column's values, if XML lists them so.
constexpr std::optional<Type> listed_type(const Column& column) {
    const std::optional<Type> type = detail::type_in(column.kind);
    return type && is_listable(*type) ? type : std::nullopt;
}

/// The type for a message: its name, or "type 200".
std::string describe(Type type);

constexpr std::uint64_t largest_stream(const Limits& limits) {
    return std::min<std::uint64_t>(limits.stream_bytes, 0xFFFFFFFF);
}

Error too_deep(const Limits& limits);
Error too_large(const Limits& limits);
Error no_such_record(std::string_view id);

/// The step to the record that starts at `record`, among the valid `records` that start its block.
RecordPath::Step step_to(const std::byte* records, const std::byte* record, std::string_view id);

} // namespace cairn::stream
