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

Result<Sheet> read_sheet(ByteSource& source, const CsvOptions& options);

} // namespace cairn::csv
