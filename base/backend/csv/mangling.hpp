#pragma once

#include "backend/csv/columns.hpp"

#include <map>

namespace cairn::csv {

/// Tells what a spreadsheet does to fractions from what a designer does.
class ManglingDetector {
public:
    /// Both are borrowed.
    ManglingDetector(const Sheet& sheet, const Columns& columns) : sheet_(sheet), columns_(columns) {}

    /// Whether the cell is just `value` as a spreadsheet shortens long numbers. It fails where the cell may be the
    /// value without its decimal mark, or in a format with few decimals. A cell with an apostrophe is never mangled.
    Result<bool> is_shortened(const Row& row, std::size_t column, const Node& value);

private:
    /// What a number format would leave in a column.
    struct FormatSigns {
        /// Whether all its numbers have equally many decimals.
        bool is_even = true;
        /// Whether a zero ends a fraction, or another cell has lost a digit.
        bool has_trace = false;
    };

    FormatSigns& signs_in(std::size_t column);

    const Sheet& sheet_;
    const Columns& columns_;
    std::map<std::size_t, FormatSigns> signs_;
};

} // namespace cairn::csv
