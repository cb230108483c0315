#pragma once

#include "backend/csv/header_row.hpp"

namespace cairn::csv {

/// A table without what stands around it.
struct Sheet {
    std::string file{};
    char delimiter = ',';
    /// Whether the file has a title, a column of notes or a skipped one, which isn't here.
    bool is_partial = false;
    Row header{};
    /// Those that have a header, aren't skipped, and hold no digests.
    std::vector<std::size_t> columns{};
    std::vector<std::size_t> digest_columns{};
    std::vector<Row> rows{};
};

Result<Sheet> read_sheet(ByteSource& source, const IsFieldName& is_field_name, const CsvOptions& options);

/// Whether `header` is the one that an option calls `name`.
bool is_named(std::string_view header, std::string_view name);

} // namespace cairn::csv
