#pragma once

#include "backend/csv/columns.hpp"

#include <map>
#include <set>

namespace cairn::csv {

/// Whether a spreadsheet may show it with fewer digits, even in its general format.
bool is_long_fraction(const Node& value);
/// The digits that such a number keeps then, and their exponent. Empty if the text is no finite number.
std::string first_digits_of(std::string_view number);

/// Tells what a spreadsheet does to fractions from what a designer does.
class ManglingDetector {
public:
    /// Both are borrowed.
    ManglingDetector(const Sheet& sheet, const Columns& columns) : sheet_(sheet), columns_(columns) {}

    /// Whether the cell is just `value` as a spreadsheet shortens long numbers. It fails where the cell may be the
    /// value without its decimal mark, or in a format with few decimals. A cell with an apostrophe is never mangled.
    Result<bool> is_shortened(const Row& row, std::size_t column, const Node& value);

private:
    /// What a number format or another language would leave in a column.
    struct FormatSigns {
        /// That of the last digit, in the number with the most decimals.
        std::int64_t lowest_exponent = INT64_MAX;
        /// Those of fractions that end with a zero.
        std::set<std::int64_t> padded_exponents{};
        /// Whether a cell has lost a digit already.
        bool has_rounded_cell = false;
        bool has_cell_without_mark = false;
    };

    FormatSigns& signs_in(std::size_t column);

    const Sheet& sheet_;
    const Columns& columns_;
    std::map<std::size_t, FormatSigns> signs_;
};

} // namespace cairn::csv
