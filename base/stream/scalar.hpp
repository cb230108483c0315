#pragma once

#include <cairn/result.hpp>

#include "stream/types.hpp"

// Bools and numbers, as stored, to and from text.
namespace cairn::stream {

using ScalarBytes = std::array<std::byte, 8>;

/// Writes at most `core::longest_number` characters, and returns the end.
char* write_scalar(char* to, Type type, const std::byte* value);
std::string scalar_text(const Value& value);

/// Fills the first `scalar_width(type)` bytes of `value`.
Status parse_scalar(Type type, std::string_view text, ScalarBytes& value);

} // namespace cairn::stream
