#include "config/quoting.hpp"

namespace cairn::config {

std::string in_quotes(std::string_view text) {
    std::string result = "\"";
    for (const char c : text) {
        if (c == '"' || c == '\\') result += '\\';
        result += c;
    }
    return result + '"';
}

std::optional<std::string> take_quoted(std::string_view& rest) {
    std::string text;
    for (std::size_t i = 1; i < rest.size(); ++i) {
        if (rest[i] == '"') {
            rest.remove_prefix(i + 1);
            return text;
        }
        // Any other backslash is itself, as in a Windows path.
        if (rest.substr(i, 2) == "\\\"" || rest.substr(i, 2) == "\\\\") ++i;
        text += rest[i];
    }
    return std::nullopt;
}

} // namespace cairn::config
