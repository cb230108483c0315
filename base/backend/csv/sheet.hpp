#pragma once

#include "backend/csv/splitter.hpp"

namespace cairn::csv {

/// A table without what stands around it.
struct Sheet {
    char delimiter = ',';
    Row header{};
    /// Those that have a header, and aren't skipped.
    std::vector<std::size_t> columns{};
    std::vector<Row> rows{};
};

/// Whether a cell's text is known to be a field's name, and so shows which row is the header.
using IsFieldName = std::function<bool(std::string_view)>;

Result<Sheet> read_sheet(ByteSource& source, const IsFieldName& is_field_name, const CsvOptions& options);

} // namespace cairn::csv
