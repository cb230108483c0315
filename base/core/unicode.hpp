#pragma once

#include <cairn/text.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace cairn::core {

/// Takes one character off the front of `text`. Where that isn't valid UTF-8, takes one byte and returns nothing.
std::optional<char32_t> take_utf8(std::string_view& text);
void append_utf8(std::string& text, char32_t character);
bool is_utf8(std::string_view text);

} // namespace cairn::core
