#pragma once

#include <cairn/csv.hpp>

#include "schema/cursor.hpp"

// Where a table lies in a document, and what the schema says of it.
namespace cairn::csv {

struct TablePlace {
    RecordPath path{};
    /// For the array's elements.
    schema::Cursor row{};
    /// The key that the schema declares, or null.
    const schema::Key* key = nullptr;
};

/// What the options' schema says of the root, if there is a schema.
schema::Cursor root_type(const CsvOptions& options);

/// The array of lists that the options name in `root`.
Result<TablePlace> find_table(const Node& root, const CsvOptions& options);
/// For a JSON file that is an array, whose paths start at its elements: the same path from its stream's root.
inline std::string path_in_holder(const std::string& path) { return "[0]" + (path == "." ? "" : path); }

/// As `find_table`, for a document that is yet to be made.
Result<TablePlace> place_new_table(const CsvOptions& options);

/// What `Cursor::inside` gives, for a tree.
schema::Cursor inside_node(const schema::Cursor& expected, const Node& container);

/// Fails for a delimiter or a decimal mark that can't be one.
Status check_options(const CsvOptions& options);

} // namespace cairn::csv
