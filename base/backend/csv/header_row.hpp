#pragma once

#include "backend/csv/splitter.hpp"

#include <functional>

// Finding a table's header, and the delimiter that its line shows.
namespace cairn::csv {

/// Whether a cell's text is known to be a field's name, and so shows which row is the header.
using IsFieldName = std::function<bool(std::string_view)>;

Result<char> find_delimiter(const TableText& table, const IsFieldName& is_field_name, const CsvOptions& options);

/// The header's position among the rows, of which there is at least one. Those before it are a title.
Result<std::size_t> find_header(std::span<const Row> rows, const IsFieldName& is_field_name, const CsvOptions& options);

} // namespace cairn::csv
