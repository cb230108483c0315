#pragma once

#include <cairn/csv.hpp>

#include "schema/cursor.hpp"

// Where a table lies in a document, and what the schema says of it.
namespace cairn::csv {

struct TablePlace {
    RecordPath path{};
    /// For the array or the map.
    schema::Cursor container{};
    /// Whether the rows are lists with ids, and not the elements of an array.
    bool is_map = false;
    /// Whether the document is yet to be made.
    bool is_new = false;
    /// The one that the rules or the schema declare.
    std::optional<schema::Key> key{};

    /// For each row.
    [[nodiscard]] schema::Cursor row() const;
};

/// What the options' schema says of the root, if there is a schema.
schema::Cursor root_type(const CsvOptions& options);

/// The array or the map of lists that the options name in `root`.
Result<TablePlace> find_table(const Node& root, const CsvOptions& options);
/// For a JSON file that is an array, whose paths start at its elements: the same path from its stream's root.
inline std::string path_in_holder(const std::string& path) { return "[0]" + (path == "." ? "" : path); }

/// As `find_table`, for a document that is yet to be made.
Result<TablePlace> place_new_table(const CsvOptions& options);

/// False for a record that describes a map, such as its `$version`.
inline bool is_row(const Node& child) { return child.type() == Type::list; }
/// Gives each row of a map its id as its first field, `$key`, so that it can be handled like an array's element.
void put_ids_into_rows(Node& map);
/// The reverse, for one row.
void take_id_from_row(Node& row);

/// Fails for a delimiter or a decimal mark that can't be one.
Status check_options(const CsvOptions& options);

} // namespace cairn::csv
