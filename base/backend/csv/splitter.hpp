#pragma once

#include <cairn/csv.hpp>

// From a CSV file's bytes to its cells.
namespace cairn::csv {

/// As in a spreadsheet.
inline constexpr std::size_t most_columns = 16'384;

struct Cell {
    std::string text{};
    std::size_t line = 0;
};

struct Row {
    std::size_t number = 0; ///< From 1, as a spreadsheet shows it.
    std::vector<Cell> cells{};

    /// Empty past the row's end.
    [[nodiscard]] std::string_view text(std::size_t column) const {
        return column < cells.size() ? cells[column].text : std::string_view();
    }
    /// Whether the cell holds more than spaces.
    [[nodiscard]] bool is_filled(std::size_t column) const;
    [[nodiscard]] std::size_t count_filled() const;

    /// An error with the cell's name and line.
    [[nodiscard]] Error error(std::size_t column, ErrorCode code, const std::string& cause) const;
    /// The same for a notice.
    [[nodiscard]] Notice notice(std::size_t column, NoticeCode code, const std::string& text) const;
};

struct Grid {
    char delimiter = ',';
    /// Without the blank ones.
    std::vector<Row> rows{};
};

/// "A" for 0.
std::string column_letters(std::size_t column);

Result<Grid> read_grid(ByteSource& source, const CsvOptions& options);

} // namespace cairn::csv
