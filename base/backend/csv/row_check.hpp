#pragma once

#include "backend/csv/table.hpp"

namespace cairn::csv {

/// The document with the types of the options' schema, wherever its values fit those.
Result<Block> conformed(const Node& root, Form form, const CsvOptions& options);

/// Fails at the cell of the first mistake that the options' schema finds in those elements of `after`, unless `before`
/// has it too. Both are whole documents of this form.
Status check_rows(const Node& before, const Node& after, Form form, const Table& table, const RowsByElement& rows,
                  const CsvOptions& options);

} // namespace cairn::csv
