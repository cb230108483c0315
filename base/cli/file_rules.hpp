#pragma once

#include "cli/commands.hpp"

// The keys and the grids that apply to a file.
namespace cairn::cli {

/// Those of its project file, if it has one.
Result<Rules> rules_for(const std::string& file);
/// Those of the first file that a project covers.
Result<Rules> rules_for_either(const std::string& file, const std::string& other);
/// `rules` with the flags' own.
Result<Rules> with_hints(Rules rules, const FileHints& hints);

} // namespace cairn::cli
