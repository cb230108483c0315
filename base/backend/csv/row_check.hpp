#pragma once

#include "backend/csv/csv_reader.hpp"

namespace cairn::csv {

/// By an element's position in the array, the row that gave it its values.
using RowsByElement = std::map<std::size_t, const Row*>;

/// Fails at the cell of the first mistake that the options' schema finds in those elements of `after`, unless `before`
/// has it too. Both are whole documents of this form.
Status check_rows(const Node& before, const Node& after, Form form, const Table& table, const TablePlace& place,
                  const RowsByElement& rows, const CsvOptions& options);

} // namespace cairn::csv
