#pragma once

#include <cairn/csv.hpp>

// From a table's text to its cells.
namespace cairn::csv {

/// As in a spreadsheet.
inline constexpr std::size_t most_columns = 16'384;
inline constexpr std::string_view delimiters = ",;\t|";

struct Cell {
    std::string text{};
    std::size_t line = 0;
    /// The one that follows it, or NUL at the row's end.
    char delimiter = '\0';
    bool is_quoted = false;
};

struct Row {
    std::size_t number = 0; ///< From 1, as a spreadsheet shows it.
    std::vector<Cell> cells{};

    /// Empty past the row's end.
    [[nodiscard]] std::string_view text(std::size_t column) const {
        return column < cells.size() ? cells[column].text : std::string_view();
    }
    [[nodiscard]] std::size_t line() const { return cells.front().line; }
    /// Whether the cell holds more than spaces.
    [[nodiscard]] bool is_filled(std::size_t column) const;
    [[nodiscard]] std::size_t count_filled() const;
    /// Past the row's end if none is.
    [[nodiscard]] std::size_t first_filled() const;

    /// An error with the cell's name and line.
    [[nodiscard]] Error error(std::size_t column, ErrorCode code, const std::string& cause) const;
    /// The same for a notice.
    [[nodiscard]] Notice notice(std::size_t column, NoticeCode code, const std::string& text) const;
};

/// "A" for 0.
std::string column_letters(std::size_t column);

/// A table's text, without a first line such as `sep=;`.
struct TableText {
    std::string_view text;
    std::size_t first_line = 1;
};

/// All rows but the blank ones.
Result<std::vector<Row>> split_rows(const TableText& table, char delimiter, const CsvOptions& options);
/// At most `count` rows, divided at each of the `delimiters` that is outside quotes. It passes over mistakes.
std::vector<Row> split_at_every_mark(const TableText& table, std::size_t count, const CsvOptions& options);

} // namespace cairn::csv
