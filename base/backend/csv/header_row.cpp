#include "backend/csv/header_row.hpp"

#include "backend/csv/cell_text.hpp"
#include "core/text.hpp"
#include "schema/key.hpp"

#include <algorithm>

namespace cairn::csv {
namespace {

constexpr std::size_t most_title_rows = 20;
/// How many rows are looked at to tell the header and the delimiter.
constexpr std::size_t sampled_rows = 100;

std::span<const Row> first_rows(std::span<const Row> rows, std::size_t count) {
    return rows.first(std::min(rows.size(), count));
}

/// What one delimiter makes of a line that was divided at every mark.
struct LineShape {
    LineShape(const Row& line, char delimiter) {
        bool has_text = false;
        for (std::size_t piece = 0; piece < line.cells.size(); ++piece) {
            if (line.is_filled(piece) && !has_text) ++filled;
            has_text = has_text || line.is_filled(piece);
            if (line.cells[piece].delimiter != delimiter) continue;
            ++cells;
            has_text = false;
        }
    }

    std::size_t cells = 1;
    std::size_t filled = 0;
};

/// A delimiter, and the lines from the first that it divides into two names or more.
struct Dialect {
    char delimiter;
    std::span<const Row> lines;

    [[nodiscard]] const Row& header() const { return lines.front(); }
    [[nodiscard]] bool is_rectangular() const {
        const std::size_t width = LineShape(header(), delimiter).cells;
        return std::ranges::all_of(lines, [&](const Row& line) { return LineShape(line, delimiter).cells == width; });
    }
    /// Whether the `earlier` header can only be a title of this table, with a mark in its text.
    [[nodiscard]] bool has_as_title(const Dialect& earlier) const {
        const std::vector<Cell>& title = earlier.header().cells;
        const bool is_padded = title.back().text.empty() && title[title.size() - 2].delimiter == delimiter;
        return is_padded || (LineShape(header(), earlier.delimiter).cells == 1 && is_rectangular());
    }
};

/// Those that have a header among the first `candidates` lines, the topmost first.
std::vector<Dialect> dialects_of(std::span<const Row> lines, std::size_t candidates) {
    std::vector<Dialect> found;
    std::string unused = ",;\t";
    for (std::size_t position = 0; position < std::min(candidates, lines.size()); ++position) {
        for (const char delimiter : std::string(unused)) {
            if (LineShape(lines[position], delimiter).filled < 2) continue;
            found.push_back({delimiter, lines.subspan(position)});
            std::erase(unused, delimiter);
        }
    }
    return found;
}

/// For a header's line with several marks. Those are ruled out that give a row another width than the header.
Result<char> only_rectangular(std::span<const Dialect> rivals) {
    if (std::ranges::count_if(rivals, &Dialect::is_rectangular) == 1)
        return std::ranges::find_if(rivals, &Dialect::is_rectangular)->delimiter;
    const std::string both =
        core::quoted({&rivals[0].delimiter, 1}) + " or by " + core::quoted({&rivals[1].delimiter, 1});
    return Error(ErrorCode::ambiguous, "its cells may be divided by " + both + "; settle it with --delimiter")
        .with_line(rivals[0].header().line());
}

bool holds_number(const Row& row, std::size_t column) { return is_number_with_either_mark(row.text(column)); }

std::optional<std::size_t> first_number(const Row& row) {
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
        if (holds_number(row, column)) return column;
    }
    return std::nullopt;
}

/// A column in which the first of the rows has text, and all later ones that are filled have numbers.
std::optional<std::size_t> text_above_numbers(std::span<const Row> rows) {
    const std::span<const Row> below = first_rows(rows.subspan(1), sampled_rows);
    for (std::size_t column = 0; column < rows.front().cells.size(); ++column) {
        const auto is_number = [&](const Row& row) { return holds_number(row, column); };
        const auto is_text = [&](const Row& row) { return row.is_filled(column) && !is_number(row); };
        if (is_text(rows.front()) && std::ranges::any_of(below, is_number) && std::ranges::none_of(below, is_text))
            return column;
    }
    return std::nullopt;
}

/// Whether a cell is such as `id` or `name`, as only a header's would be.
bool names_a_key(const Row& row) {
    return std::ranges::any_of(
        row.cells, [](const Cell& cell) { return schema::identity_rank(core::trim(cell.text), false).has_value(); });
}

Error unclear_header(const Row& first, const Row& second, std::size_t column) {
    const std::string upper = std::to_string(first.number);
    const std::string lower = std::to_string(second.number);
    return second.error(column, ErrorCode::ambiguous,
                        "the header may be row " + upper + " or row " + lower + "; settle it with --header-row " +
                            upper + " or --header-row " + lower);
}

/// The first of the top rows that has the most names of fields, if any has one.
std::optional<std::size_t> find_known_header(std::span<const Row> rows, const IsFieldName& is_field_name) {
    const auto is_header = [&](const Cell& cell) { return is_digest_header(cell.text) || is_field_name(cell.text); };
    std::optional<std::size_t> best;
    std::ptrdiff_t most_names = 0;
    for (std::size_t position = 0; position < first_rows(rows, most_title_rows + 1).size(); ++position) {
        const std::ptrdiff_t names = std::ranges::count_if(rows[position].cells, is_header);
        if (names > most_names) best = position;
        most_names = std::max(most_names, names);
    }
    return best;
}

bool follows_empty_row(std::span<const Row> rows, std::size_t position) {
    return rows[position].number > rows[position - 1].number + 1;
}

/// A sort may have put rows of the table above its header, so a title has one cell a row, or an empty row below it.
Status check_title_of_known_header(std::span<const Row> rows, std::size_t header) {
    for (std::size_t position = header; position > 0 && !follows_empty_row(rows, position); --position) {
        const Row& above = rows[position - 1];
        if (above.count_filled() == 1 && rows[header].count_filled() > 1) continue;
        return above.error(
            above.first_filled(), ErrorCode::ambiguous,
            "stands above the header, and may be a title or a row; move it below, or give --header-row " +
                std::to_string(rows[header].number));
    }
    return {};
}

/// Whether the rows before `header`, which have one cell each, can't be a header that lacks names, or a table of one
/// column.
bool is_clear_title(std::span<const Row> rows, std::size_t header) {
    const auto is_comment = [](const Row& row) { return row.text(0).starts_with('#') && row.cells.size() == 1; };
    if (follows_empty_row(rows, header) || std::ranges::all_of(rows.first(header), is_comment)) return true;
    return (names_a_key(rows[header]) && std::ranges::none_of(rows.first(header), names_a_key)) ||
           text_above_numbers(rows.subspan(header));
}

/// Fails if the first row has a number, or if a later one looks as much like a header.
Status check_is_header(std::span<const Row> rows) {
    const Row& header = rows.front();
    if (const std::optional<std::size_t> column = first_number(header)) {
        return header.error(*column, ErrorCode::ambiguous,
                            "wanted a header, found the number " + core::quoted(header.text(*column)) +
                                "; if this row is the header, give --header-row " + std::to_string(header.number));
    }
    for (std::size_t position = 1; position < first_rows(rows, most_title_rows + 1).size(); ++position) {
        if (first_number(rows[position])) break;
        if (rows[position].count_filled() < header.count_filled()) continue;
        if (names_a_key(header) && !names_a_key(rows[position])) continue;
        if (const std::optional<std::size_t> column = text_above_numbers(rows.subspan(position)))
            return unclear_header(header, rows[position], *column);
    }
    return {};
}

/// A row of names above numbers, which an empty row parts from narrower ones. None of those could name all its columns.
std::optional<std::size_t> find_header_below_gap(std::span<const Row> rows) {
    std::size_t widest = rows.front().count_filled();
    for (std::size_t position = 1; position < first_rows(rows, most_title_rows + 1).size(); ++position) {
        const std::size_t width = rows[position].count_filled();
        const bool stands_apart = follows_empty_row(rows, position) && width > widest;
        if (stands_apart && !first_number(rows[position]) && text_above_numbers(rows.subspan(position)))
            return position;
        widest = std::max(widest, width);
    }
    return std::nullopt;
}

Result<std::size_t> find_unknown_header(std::span<const Row> rows) {
    if (const std::optional<std::size_t> header = find_header_below_gap(rows)) return *header;
    const std::span<const Row> top = first_rows(rows, most_title_rows + 1);
    const auto wide = std::ranges::find_if(top, [](const Row& row) { return row.count_filled() > 1; });
    // A row with a number is no header, so what is above it can't be a title.
    const bool has_title = wide != top.end() && !first_number(*wide);
    const std::size_t header = has_title ? static_cast<std::size_t>(wide - top.begin()) : 0;
    if (header != 0 && !is_clear_title(rows, header))
        return unclear_header(rows[header - 1], rows[header], rows[header].first_filled());
    return check_is_header(rows.subspan(header)).transform([&] { return header; });
}

} // namespace

Result<char> find_delimiter(const TableText& table, const IsFieldName& is_field_name, const CsvOptions& options) {
    const std::vector<Row> sample = split_at_every_mark(table, sampled_rows + options.header_row, options);
    std::span<const Row> lines = sample;
    while (!lines.empty() && lines.front().number < options.header_row) lines = lines.subspan(1);
    if (lines.empty()) return ',';
    const Row& first = lines.front();
    const bool starts_with_header =
        options.header_row != 0 || (first.cells.size() == 1 && is_field_name(first.text(0)));
    const std::size_t candidates = starts_with_header ? 1 : most_title_rows + 1;
    const std::vector<Dialect> dialects = dialects_of(lines, candidates);
    // A bar is common in text, so it divides the header only where no other mark does.
    const bool has_bars = LineShape(first, '|').filled > 1;
    if (has_bars && (dialects.empty() || &dialects.front().header() != &first)) return '|';
    if (dialects.empty())
        return first.cells.size() > 1 && first.cells[0].delimiter != '|' ? first.cells[0].delimiter : ',';

    std::vector<Dialect> rivals{dialects.front()};
    for (const Dialect& later : std::span(dialects).subspan(1)) {
        if (&later.header() == &rivals.front().header()) {
            rivals.push_back(later);
        } else if (later.has_as_title(rivals.front())) {
            rivals = {later};
        }
    }
    return rivals.size() == 1 ? rivals.front().delimiter : only_rectangular(rivals);
}

Result<std::size_t> find_header(std::span<const Row> rows, const IsFieldName& is_field_name,
                                const CsvOptions& options) {
    if (options.header_row != 0) {
        const auto row = std::ranges::find(rows, options.header_row, &Row::number);
        if (row != rows.end()) return static_cast<std::size_t>(row - rows.begin());
        return Error(ErrorCode::invalid,
                     "wanted the header in row " + std::to_string(options.header_row) + ", which is empty");
    }
    const std::optional<std::size_t> known = find_known_header(rows, is_field_name);
    if (!known) return find_unknown_header(rows);
    return check_title_of_known_header(rows, *known).transform([&] { return *known; });
}

} // namespace cairn::csv
