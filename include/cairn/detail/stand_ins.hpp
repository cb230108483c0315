#pragma once

#include <cairn/detail/layout.hpp>
#include <cairn/result.hpp>

// JSON has fewer types than a stream, so some of its values stand in for others. See docs/json.md.
namespace cairn::detail {

/// What a stream that was read from JSON knows beyond its bytes.
struct JsonOrigin;

/// A kind of value, other than a bool, a char or a number, that may have a stand-in.
enum class ValueKind : std::uint8_t { blob, whole_time, real_time, tuple, map_with_text_keys, map_with_other_keys };

/// Writes `from` as a little-endian bool, char or number of another type. `json` is null unless it came from JSON.
CAIRN_API Result<void> convert_scalar(const Value& from, Type to, const JsonOrigin* json, std::byte* result);

} // namespace cairn::detail
