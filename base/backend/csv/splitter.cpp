#include "backend/csv/splitter.hpp"

#include "core/text.hpp"
#include "stream/extent.hpp"

#include <algorithm>

namespace cairn::csv {
namespace {

constexpr const char* advice_on_quotes = "; if quotes are ordinary characters here, give --quotes text";

/// Goes on after a mistake, and keeps the first in `status`.
class Splitter {
public:
    Splitter(const TableText& table, std::string_view marks, const CsvOptions& options)
        : rest_(table.text), marks_(marks), ends_(std::string(marks) + "\r\n"), options_(options),
          has_only_returns_(rest_.find('\n') == std::string_view::npos), line_(table.first_line) {}

    std::vector<Row> split(std::size_t most_rows) {
        std::vector<Row> rows;
        std::uint64_t memory = rest_.size();
        for (std::size_t number = 1; !rest_.empty() && rows.size() < most_rows; ++number) {
            Row row = take_row(number);
            if (row.count_filled() == 0) continue;
            memory += sizeof(Row) + row.cells.capacity() * sizeof(Cell);
            rows.push_back(std::move(row));
            if (memory <= options_.limits.memory_bytes) continue;
            fail(stream::too_much_memory(options_.limits).with_line(rows.back().line()));
            break;
        }
        return rows;
    }

    Status status;

private:
    Row take_row(std::size_t number) {
        Row row{number};
        take_cell(row);
        while (!rest_.empty() && marks_.find(rest_.front()) != std::string_view::npos) {
            if (row.cells.size() == most_columns * marks_.size()) {
                fail(row.error(most_columns - 1, ErrorCode::limit, "a table has at most 16,384 columns"));
                rest_ = {};
                break;
            }
            row.cells.back().delimiter = rest_.front();
            rest_.remove_prefix(1);
            take_cell(row);
        }
        skip('\r');
        skip('\n');
        ++line_;
        return row;
    }

    void take_cell(Row& row) {
        Cell& cell = row.cells.emplace_back(Cell{{}, line_});
        const std::size_t first = rest_.find_first_not_of(' ');
        cell.is_quoted =
            first != std::string_view::npos && rest_[first] == '"' && options_.quotes != CsvOptions::Quotes::text;
        if (!cell.is_quoted) {
            cell.text = take_unquoted();
            return;
        }
        rest_.remove_prefix(first + 1);
        const std::size_t column = row.cells.size() - 1;
        if (!take_quoted(cell.text)) {
            fail(row.error(column, ErrorCode::damaged,
                           std::string("its opening quote is never closed") + advice_on_quotes));
        } else if (const std::string_view stray = core::trim(take_unquoted()); !stray.empty()) {
            fail(row.error(column, ErrorCode::damaged,
                           "has " + core::quoted(stray) + " after its closing quote" + advice_on_quotes));
        }
    }

    std::string_view take_unquoted() {
        const std::string_view text = rest_.substr(0, rest_.find_first_of(ends_));
        rest_.remove_prefix(text.size());
        return text;
    }

    /// False if the text ends first.
    bool take_quoted(std::string& text) {
        while (!rest_.empty()) {
            char c = rest_.front();
            rest_.remove_prefix(1);
            if (c == '"' && !skip('"')) return true;
            if (c == '\r' && (skip('\n') || has_only_returns_)) c = '\n';
            if (c == '\n') ++line_;
            text += c;
        }
        return false;
    }

    bool skip(char c) {
        const bool is_there = rest_.starts_with(c);
        if (is_there) rest_.remove_prefix(1);
        return is_there;
    }

    void fail(const Error& error) {
        if (status) status = error;
    }

    std::string_view rest_;
    std::string_view marks_;
    std::string ends_;
    const CsvOptions& options_;
    bool has_only_returns_;
    std::size_t line_;
};

} // namespace

std::string column_letters(std::size_t column) {
    const auto last = static_cast<char>('A' + column % 26);
    return column < 26 ? std::string(1, last) : column_letters(column / 26 - 1) + last;
}

bool Row::is_filled(std::size_t column) const { return !core::trim(text(column)).empty(); }

std::size_t Row::count_filled() const {
    const auto has_text = [](const Cell& cell) { return !core::trim(cell.text).empty(); };
    return static_cast<std::size_t>(std::ranges::count_if(cells, has_text));
}

std::size_t Row::first_filled() const {
    std::size_t column = 0;
    while (column < cells.size() && !is_filled(column)) ++column;
    return column;
}

Error Row::error(std::size_t column, ErrorCode code, const std::string& cause) const {
    return Error(code, "cell " + column_letters(column) + std::to_string(number) + ": " + cause)
        .with_line(cells[std::min(column, cells.size() - 1)].line);
}

Notice Row::notice(std::size_t column, NoticeCode code, const std::string& text) const {
    const Error placed = error(column, ErrorCode::invalid, text);
    return {code, placed.cause(), {}, placed.line()};
}

Result<std::vector<Row>> split_rows(const TableText& table, char delimiter, const CsvOptions& options) {
    Splitter splitter(table, {&delimiter, 1}, options);
    std::vector<Row> rows = splitter.split(SIZE_MAX);
    return splitter.status.transform([&] { return std::move(rows); });
}

std::vector<Row> split_at_every_mark(const TableText& table, std::size_t count, const CsvOptions& options) {
    return Splitter(table, delimiters, options).split(count);
}

} // namespace cairn::csv
