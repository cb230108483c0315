#pragma once

#include <cairn/schema.hpp>

#include "cli/commands.hpp"

// The keys, the grids and the schema that apply to a file.
namespace cairn::cli {

/// Those of its project file, if it has one.
Result<Rules> rules_for(const std::string& file);
/// Those of the first file that a project covers.
Result<Rules> rules_for_either(const std::string& file, const std::string& other);
/// `rules` with those of `--key` and `--grid` added.
Result<Rules> with_hints(Rules rules, const FileHints& hints);

/// As `rules_for_either`, for the schema. There may be none.
Result<std::optional<Schema>> schema_for_either(const std::string& file, const std::string& other);
Result<Schema> load_input_schema(const std::string& file);
/// The schema that `--schema` names. Nothing if `file` is empty.
Result<std::optional<Schema>> load_named_schema(const std::string& file);

} // namespace cairn::cli
