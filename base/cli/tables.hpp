#pragma once

#include <cairn/csv.hpp>
#include <cairn/guard.hpp>

#include "cli/commands.hpp"

// Tables as the commands' input, and the part of `convert` that merges and writes them.
namespace cairn::cli {

/// Whether `convert` takes its IN for a table. Unlike the other commands, it takes a `.txt` file for one too.
bool is_table_input(const std::string& file);
inline bool reads_table(const Convert& command) { return command.input_form == "csv"; }
bool writes_table(const Convert& command);
/// What is wrong with the options for tables, or nothing.
std::optional<std::string> misuse_of_table_options(const Convert& command);
/// `schema` may be null.
CsvOptions table_options(const Convert& command, const Schema* schema, const Rules* rules);

Result<Document> read_table_alone(const std::string& file, const CsvOptions& options);
/// A table with its project's schema and keys, or else a data file. Don't save it over the file.
Result<Document> load_table_or_data(const std::string& file, const LoadOptions& options);

/// Merges IN into OUT, and lists the changes.
Status merge_table(const Convert& command, const CsvOptions& options);
Status export_table(const Convert& command, const Document& document, const GuardOptions& options);

} // namespace cairn::cli
