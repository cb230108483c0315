#pragma once

#include <cairn/result.hpp>

#include <vector>

namespace cairn::config {

struct Assignment {
    std::string full_name;
    std::string value;
    std::size_t line = 0;
};

/// Lines of `Section.Option = value  # comment`.
Result<std::vector<Assignment>> parse_assignments(std::string_view text);
/// A word such as `--Section.Option=value`. Nothing for any other.
std::optional<Assignment> parse_word(std::string_view word);

} // namespace cairn::config
