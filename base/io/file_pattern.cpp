#include "io/file_pattern.hpp"

#include <optional>
#include <vector>

namespace cairn::io {
namespace {

/// Wildcard matching with backtracking. Only the last star ever needs to match more, so this takes no longer than the
/// product of the sizes.
template <class Pattern, class Name, class IsStar, class Matches>
bool matches_with_stars(const Pattern& pattern, const Name& name, IsStar is_star, Matches matches) {
    std::size_t in_pattern = 0;
    std::size_t in_name = 0;
    std::optional<std::size_t> after_star;
    std::size_t star_end = 0;
    while (in_name < name.size()) {
        if (in_pattern < pattern.size() && is_star(pattern[in_pattern])) {
            ++in_pattern;
            after_star = in_pattern;
            star_end = in_name;
        } else if (in_pattern < pattern.size() && matches(pattern[in_pattern], name[in_name])) {
            ++in_pattern;
            ++in_name;
        } else if (after_star) {
            in_pattern = *after_star;
            ++star_end;
            in_name = star_end;
        } else {
            return false;
        }
    }
    while (in_pattern < pattern.size() && is_star(pattern[in_pattern])) ++in_pattern;
    return in_pattern == pattern.size();
}

bool matches_part(std::string_view pattern, std::string_view part) {
    return matches_with_stars(
        pattern, part, [](char c) { return c == '*'; },
        [](char wanted, char found) { return wanted == '?' || wanted == found; });
}

std::vector<std::string_view> parts_between_slashes(std::string_view text) {
    std::vector<std::string_view> parts;
    while (!text.empty()) {
        const std::string_view part = text.substr(0, text.find('/'));
        if (!part.empty() && part != ".") parts.push_back(part);
        text.remove_prefix(std::min(part.size() + 1, text.size()));
    }
    return parts;
}

} // namespace

bool matches_pattern(std::string_view pattern, std::string_view name) {
    std::vector<std::string_view> parts = parts_between_slashes(pattern);
    if (pattern.find('/') == std::string_view::npos) parts.insert(parts.begin(), "**");
    return matches_with_stars(
        parts, parts_between_slashes(name), [](std::string_view part) { return part == "**"; }, matches_part);
}

} // namespace cairn::io
