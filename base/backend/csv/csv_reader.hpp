#pragma once

#include "backend/csv/table.hpp"

namespace cairn::csv {

/// Leads from a document back to the table that gave it.
struct TableRows {
    std::shared_ptr<const Table> table;
    RowsByElement by_element;

    /// That of the row which the path leads into, or else of the header.
    [[nodiscard]] std::size_t line_of(const RecordPath& path) const;
};

/// The document that a table alone gives. It isn't checked against the schema.
struct TableDocument {
    Block block;
    TableRows rows;
};

/// With `mistakes`, it goes on after a row that can't be read, which becomes an empty list.
Result<TableDocument> read_table(ByteSource& source, const CsvOptions& options, std::vector<Error>* mistakes = nullptr);
/// The same for the rows of a table that lies at `place` in some other document. They become the root's value.
Result<TableDocument> read_table_at(ByteSource& source, TablePlace place, const CsvOptions& options);

} // namespace cairn::csv
