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
    /// Whether all the column's numbers have equally many decimals, as a number format gives them.
    bool has_fixed_decimals(std::size_t column);

    const Sheet& sheet_;
    const Columns& columns_;
    std::map<std::size_t, bool> fixed_decimals_;
};

} // namespace cairn::csv
