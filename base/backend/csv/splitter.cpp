#include "backend/csv/splitter.hpp"

#include "backend/encoding.hpp"
#include "core/byte_stream.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "stream/extent.hpp"

#include <algorithm>
#include <map>

namespace cairn::csv {
namespace {

/// Goes on after a misplaced quote, so that a wrong delimiter can't win by hiding one.
class Splitter {
public:
    Splitter(std::string_view text, char delimiter, const Limits& limits)
        : rest_(text), delimiter_(delimiter), limits_(limits),
          has_only_returns_(text.find('\n') == std::string_view::npos) {}

    std::vector<Row> split(std::size_t first_line) {
        line_ = first_line;
        std::vector<Row> rows;
        std::uint64_t memory = 0;
        for (std::size_t number = 1; !rest_.empty() && memory <= limits_.memory_bytes; ++number) {
            Row row = take_row(number);
            if (row.count_filled() == 0) continue;
            memory += sizeof(Row) + row.cells.size() * sizeof(Cell);
            rows.push_back(std::move(row));
        }
        if (memory > limits_.memory_bytes) fail(stream::too_much_memory(limits_).with_line(line_));
        return rows;
    }

    /// The first failure.
    Status status;

private:
    Row take_row(std::size_t number) {
        Row row{number};
        do {
            if (row.cells.size() == most_columns) {
                fail(row.error(most_columns - 1, ErrorCode::limit, "a table has at most 16,384 columns"));
                rest_ = {};
                break;
            }
            take_cell(row);
        } while (skip(delimiter_));
        skip('\r');
        skip('\n');
        ++line_;
        return row;
    }

    void take_cell(Row& row) {
        row.cells.push_back({{}, line_});
        const std::size_t first = rest_.find_first_not_of(' ');
        if (first == std::string_view::npos || rest_[first] != '"') {
            row.cells.back().text = take_unquoted();
            return;
        }
        rest_.remove_prefix(first + 1);
        const std::size_t column = row.cells.size() - 1;
        if (!take_quoted(row.cells.back().text)) {
            fail(row.error(column, ErrorCode::damaged, "its opening quote is never closed"));
        } else if (const std::string_view stray = core::trim(take_unquoted()); !stray.empty()) {
            fail(row.error(column, ErrorCode::damaged,
                           "has " + core::quoted(stray) + " after its closing quote; write a quote inside it twice"));
        }
    }

    std::string_view take_unquoted() {
        const std::array ends{delimiter_, '\r', '\n'};
        const std::string_view text = rest_.substr(0, rest_.find_first_of({ends.data(), ends.size()}));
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
    char delimiter_;
    const Limits& limits_;
    bool has_only_returns_;
    std::size_t line_ = 1;
};

/// How well a delimiter fits. Each member counts only where those before it are equal.
struct Fit {
    std::size_t split_rows = 0;
    std::size_t rows_of_usual_width = 0;
    std::size_t usual_width = 0;

    auto operator<=>(const Fit&) const = default;
};

Fit fit_of(std::string_view sample, char delimiter, const Limits& limits) {
    Fit fit;
    std::map<std::size_t, std::size_t> rows_by_width;
    for (const Row& row : Splitter(sample, delimiter, limits).split(1)) {
        if (row.cells.size() < 2) continue;
        const std::size_t rows = ++rows_by_width[row.cells.size()];
        fit = std::max(fit, Fit{fit.split_rows, rows, row.cells.size()});
        ++fit.split_rows;
    }
    return fit;
}

Result<char> find_delimiter(std::string_view text, const Limits& limits) {
    const std::string_view sample = text.substr(0, std::size_t{256} << 10U);
    std::multimap<Fit, char, std::greater<>> ranking;
    for (const char delimiter : {',', ';', '\t'}) ranking.emplace(fit_of(sample, delimiter, limits), delimiter);
    const auto& [best_fit, best] = *ranking.begin();
    // A bar is common in text, so it divides cells only where nothing else does.
    if (best_fit.split_rows == 0) return sample.find('|') < sample.find_first_of("\r\n") ? '|' : ',';
    if (ranking.count(best_fit) == 1) return best;
    const char rival = std::next(ranking.begin())->second;
    const std::string both = core::quoted({&best, 1}) + " or by " + core::quoted({&rival, 1});
    return Error(ErrorCode::damaged, "its cells may be divided by " + both + "; settle it with --delimiter")
        .with_line(1);
}

Result<std::string> read_text(ByteSource& source, const CsvOptions& options) {
    const std::uint64_t most = stream::largest_stream(options.limits);
    const Result<detail::Buffer> bytes = core::read_at_most(source, most + 1, nullptr);
    if (!bytes) return bytes.error();
    if (bytes->size() > most) return core::past_limit("the file", "stream_bytes", most);
    if (text_of(bytes->bytes()).starts_with("PK\x03\x04"))
        return Error(ErrorCode::wrong_type, "is a workbook or another zip archive; save the sheet as CSV");
    const std::string_view file = text_of(bytes->bytes());
    return backend::decode_text(file, backend::Encoding::of_text(file, options.encoding));
}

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

Error Row::error(std::size_t column, ErrorCode code, const std::string& cause) const {
    return Error(code, "cell " + column_letters(column) + std::to_string(number) + ": " + cause)
        .with_line(cells[std::min(column, cells.size() - 1)].line);
}

Notice Row::notice(std::size_t column, NoticeCode code, const std::string& text) const {
    const Error placed = error(column, ErrorCode::invalid, text);
    return {code, placed.cause(), {}, placed.line()};
}

Result<Grid> read_grid(ByteSource& source, const CsvOptions& options) {
    const Result<std::string> whole = read_text(source, options);
    if (!whole) return whole.error();
    std::string_view text = *whole;
    std::optional<char> delimiter = options.delimiter;
    std::size_t first_line = 1;
    // Excel takes such a first line for a setting, and doesn't show it.
    constexpr std::string_view setting = "sep=";
    if (text.starts_with(setting) && text.find_first_of("\r\n") == setting.size() + 1) {
        delimiter = delimiter.value_or(text[setting.size()]);
        text.remove_prefix(setting.size() + 1);
        text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
        ++first_line;
    }
    const Result<char> chosen = delimiter ? *delimiter : find_delimiter(text, options.limits);
    if (!chosen) return chosen.error();
    Splitter splitter(text, *chosen, options.limits);
    Grid grid{*chosen, splitter.split(first_line)};
    return splitter.status.transform([&] { return std::move(grid); });
}

} // namespace cairn::csv
