#pragma once

#include <cairn/schema.hpp>

#include "cli/commands.hpp"

// The part of `convert` that reads and writes CSV. `schema` may be null.
namespace cairn::cli {

/// Whether a file is a table by its name. Cairn's own data never is, whatever its name.
bool is_table_file(const std::string& file);
inline bool reads_table(const Convert& command) { return command.input_form == "csv"; }
bool writes_table(const Convert& command);
/// What is wrong with the options for tables, or nothing.
std::optional<std::string> misuse_of_table_options(const Convert& command);

/// The document that is to replace OUT: the table alone, or with `--merge` OUT with the table's rows.
Result<Document> import_table(const Convert& command, const Schema* schema);
Status export_table(const Convert& command, View document, const Schema* schema);

} // namespace cairn::cli
