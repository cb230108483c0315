#include "config/overrides.hpp"

#include "backend/encoding.hpp"
#include "config/name.hpp"
#include "config/quoting.hpp"

#include <algorithm>

namespace cairn::config {
namespace {

/// A `#` starts a comment where it follows a space. One that starts the value, as in `#ff8800`, does not.
std::string_view without_comment(std::string_view value) {
    for (std::size_t i = 0; i < value.size(); ++i) {
        const bool is_apart = i == 0 ? value.size() == 1 || core::is_space(value[1]) : core::is_space(value[i - 1]);
        if (value[i] == '#' && is_apart) return core::trim(value.substr(0, i));
    }
    return value;
}

Result<Assignment> parse_line(std::string_view line) {
    const std::size_t equals = FullName::find_equals(line);
    if (equals == std::string_view::npos)
        return Error(ErrorCode::damaged, "wanted Section.Option = value, found " + core::quoted(line));
    const std::string full_name(core::trim(line.substr(0, equals)));
    if (const Result<FullName> name = FullName::parse(full_name); !name) return name.error();

    std::string_view rest = core::trim(line.substr(equals + 1));
    if (!rest.starts_with('"')) return Assignment{full_name, std::string(without_comment(rest))};
    const std::optional<std::string> value = take_quoted(rest);
    rest = core::trim(rest);
    if (!value || !(rest.empty() || rest.starts_with('#'))) {
        return Error(ErrorCode::damaged, full_name + ": a value that starts with a quote must end with one");
    }
    return Assignment{full_name, *value};
}

} // namespace

Result<std::vector<Assignment>> parse_assignments(std::string_view text) {
    const backend::Encoding encoding = backend::Encoding::of_text(text);
    const Result<std::string> decoded = encoding.mark_size != 0 ? decode_text(text, encoding) : std::string(text);
    if (!decoded) return decoded.error();
    text = *decoded;
    std::vector<Assignment> assignments;
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
        const std::string_view line = core::trim(text.substr(0, end));
        text.remove_prefix(std::min(text.size(), end + (text.substr(end, 2) == "\r\n" ? 2 : 1)));
        if (line.empty() || line.starts_with('#')) continue;
        Result<Assignment> assignment = parse_line(line);
        if (!assignment) return assignment.error().with_line(number);
        assignment->line = number;
        assignments.push_back(std::move(*assignment));
    }
    return assignments;
}

std::optional<Assignment> parse_word(std::string_view word) {
    if (word.starts_with("--")) word.remove_prefix(2);
    const std::size_t equals = FullName::find_equals(word);
    if (equals == std::string_view::npos || !FullName::parse(word.substr(0, equals))) return std::nullopt;
    return Assignment{std::string(word.substr(0, equals)), std::string(word.substr(equals + 1))};
}

} // namespace cairn::config
