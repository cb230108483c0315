#pragma once

#include <cairn/text.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace cairn::core {

/// Takes one character off the front of `text`. Where that isn't valid UTF-8, takes one byte and returns nothing.
std::optional<char32_t> take_utf8(std::string_view& text);
void append_utf8(std::string& text, char32_t character);
/// The size of the longest start of `text` that is valid UTF-8.
std::size_t valid_utf8_size(std::string_view text);
inline bool is_utf8(std::string_view text) { return valid_utf8_size(text) == text.size(); }

/// Whether it is a letter, an accent or a digit, in any script.
bool is_alphanumeric(char32_t character);

/// The same text for all spellings of a name: in Unicode's Normalization Form D, where each accent is a character of
/// its own, and with each letter's case folded. No letter becomes two, so `ß` isn't `ss`. A name that isn't UTF-8, or
/// is over 1,024 bytes long, stays as it is.
std::string case_folded(std::string_view name);

} // namespace cairn::core
