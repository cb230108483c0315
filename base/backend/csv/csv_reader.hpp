#pragma once

#include "backend/csv/fields.hpp"
#include "backend/csv/sheet.hpp"
#include "backend/csv/table_place.hpp"

namespace cairn::csv {

/// A sheet whose headers are understood.
struct Table {
    Sheet sheet;
    Field fields;
};

/// `known` has the paths of the elements that the rows will be merged into.
Result<Table> read_table(ByteSource& source, const TablePlace& place, const Field& known, const CsvOptions& options);
/// An array with a new list for each row.
Result<Node> read_rows(const Table& table, const TablePlace& place, const std::string& file, const CsvOptions& options);

/// Gives notices their file, and passes them to the options' sink.
void pass_on(std::vector<Notice> notices, const std::string& file, const CsvOptions& options);

} // namespace cairn::csv
