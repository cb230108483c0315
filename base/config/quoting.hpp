#pragma once

#include <optional>
#include <string>
#include <string_view>

// Text in double quotes, as list items and overrides may have it. Inside, `\"` is a quote and `\\` a backslash.
namespace cairn::config {

std::string in_quotes(std::string_view text);
/// Takes quoted text off the front of `rest`, which starts with the quote. Nothing if it is never closed.
std::optional<std::string> take_quoted(std::string_view& rest);

} // namespace cairn::config
