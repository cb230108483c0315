#pragma once

#include <cairn/detail/layout.hpp>
#include <cairn/detail/reserved_ids.hpp>
#include <cairn/result.hpp>

#include <utility>

// JSON has fewer types than a stream, so some of its values stand in for others. See docs/json.md.
namespace cairn::detail {

/// What a stream that was read from JSON knows beyond its bytes.
struct JsonOrigin;

/// A kind of value, other than a bool, a char or a number, that may have a stand-in.
enum class ValueKind : std::uint8_t { blob, whole_time, real_time, tuple, map_with_text_keys, map_with_other_keys };

/// Writes `from` as a little-endian bool, char or number of another type. `json` is null unless it came from JSON.
CAIRN_API Result<void> convert_scalar(const Value& from, Type to, const JsonOrigin* json, std::byte* result);

/// Gives `put` an integer for which no type is stated: as s_int32 if it fits, and a `$ref` or a `$version` as u_int32.
template <class Put>
auto put_untyped_integer(std::string_view id, std::int64_t number, Put put) {
    const bool is_index = id == reference_id || is_version(id);
    if (is_index && std::in_range<std::uint32_t>(number)) return put(static_cast<std::uint32_t>(number));
    return std::in_range<std::int32_t>(number) ? put(static_cast<std::int32_t>(number)) : put(number);
}

} // namespace cairn::detail
