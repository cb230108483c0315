#pragma once

#include "backend/csv/table_place.hpp"

namespace cairn::csv {

/// The one that is written.
char delimiter_for(const CsvOptions& options);

/// The whole file for the array or the map `elements`. An error's path starts there.
Result<std::string> table_text(const Node& elements, const TablePlace& place, const CsvOptions& options);

} // namespace cairn::csv
