#include "core/path_scanner.hpp"

#include "core/text.hpp"

#include <charconv>

namespace cairn::core {

std::string escaped(std::string_view text) {
    std::string inside;
    for (const char c : text) {
        if (c == '"' || c == '\\') inside += '\\';
        inside += c;
    }
    return '"' + printable(inside) + '"';
}

std::string spelled(std::string_view id, std::string_view punctuation) {
    const bool is_plain = !id.empty() && id.find_first_of(punctuation) == std::string_view::npos && printable(id) == id;
    return is_plain ? std::string(id) : escaped(id);
}

bool PathScanner::skip(std::string_view expected) {
    if (!rest_.starts_with(expected)) return false;
    rest_.remove_prefix(expected.size());
    return true;
}

bool PathScanner::take_number(std::size_t& number) {
    const auto [end, problem] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), number);
    if (problem != std::errc()) return false;
    rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
    return true;
}

bool PathScanner::take_text(std::string& text, std::string_view stops) {
    if (!skip("\"")) {
        text = rest_.substr(0, rest_.find_first_of(stops));
        rest_.remove_prefix(text.size());
        return !text.empty();
    }
    while (!skip("\"")) {
        if (!take_quoted_byte(text)) return false;
    }
    return true;
}

bool PathScanner::take_quoted_byte(std::string& text) {
    const bool is_escaped = skip("\\");
    if (is_escaped && skip("x")) {
        if (rest_.size() < 2 || hex_value(rest_[0]) < 0 || hex_value(rest_[1]) < 0) return false;
        text += static_cast<char>(hex_value(rest_[0]) * 16 + hex_value(rest_[1]));
        rest_.remove_prefix(2);
        return true;
    }
    if (rest_.empty() || (is_escaped && rest_[0] != '"' && rest_[0] != '\\')) return false;
    text += rest_[0];
    rest_.remove_prefix(1);
    return true;
}

Result<RecordPath::Step> PathScanner::take_step(bool is_first, std::string_view stops) {
    RecordPath::Step step;
    if (skip("[")) {
        if (!take_number(step.index)) return wanted("a position");
        if (!skip("]")) return wanted("]");
        return step;
    }
    if (!skip(".") && !is_first) return wanted("a dot or [");
    if (!take_text(step.id, stops) || step.id.empty()) return wanted("an id, bare or in double quotes,");
    if (skip("#") && !take_number(step.index)) return wanted("a number");
    return step;
}

Error PathScanner::wanted(const std::string& what) const {
    return {ErrorCode::invalid, quoted(whole_) + " is not a record path: wanted " + what + " at character " +
                                    std::to_string(whole_.size() - rest_.size() + 1)};
}

} // namespace cairn::core
