#include "backend/csv/sheet.hpp"

#include "backend/csv/cell_text.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

#include <algorithm>

namespace cairn::csv {
namespace {

constexpr std::size_t most_title_rows = 20;

/// Those that may be the header.
std::span<const Row> top_rows(std::span<const Row> rows) {
    return rows.first(std::min(rows.size(), most_title_rows + 1));
}

/// Fails at the first value that has no name above it.
Status check_all_named(const Row& header, std::span<const Row> rows) {
    for (const Row& row : rows) {
        for (std::size_t column = 0; column < row.cells.size(); ++column) {
            if (!row.is_filled(column) || header.is_filled(column)) continue;
            return row.error(column, ErrorCode::damaged,
                             core::quoted(row.text(column)) + " has no header above it in row " +
                                 std::to_string(header.number) + "; name its column, or settle it with --skip-column " +
                                 column_letters(column) + ", --header-row or --delimiter");
        }
    }
    return {};
}

Status check_has_no_values(const Row& header) {
    for (std::size_t column = 0; column < header.cells.size(); ++column) {
        const std::string_view text = header.text(column);
        if (!is_number_with_either_mark(text)) continue;
        return header.error(column, ErrorCode::damaged,
                            "wanted a header, found the number " + core::quoted(text) +
                                "; if this row is the header, give --header-row " + std::to_string(header.number));
    }
    return {};
}

/// The first of the top rows that has the most names of fields, if any has one.
std::optional<std::size_t> find_known_header(std::span<const Row> rows, const IsFieldName& is_field_name) {
    std::optional<std::size_t> best;
    std::ptrdiff_t most_names = 0;
    for (std::size_t position = 0; position < top_rows(rows).size(); ++position) {
        const std::ptrdiff_t names = std::ranges::count_if(rows[position].cells, is_field_name, &Cell::text);
        if (names > most_names) best = position;
        most_names = std::max(most_names, names);
    }
    return best;
}

/// A title leaves columns without a name. It fills one cell, or else an empty row parts it from the table.
bool is_title(std::span<const Row> rows, std::size_t position) {
    const std::size_t filled = rows[position].count_filled();
    const auto is_wider_after_gap = [&](const Row& above, const Row& below) {
        return below.number > above.number + 1 && below.count_filled() > filled;
    };
    const std::span<const Row> rest = top_rows(rows).subspan(position);
    const bool stands_apart = filled == 1 || std::ranges::adjacent_find(rest, is_wider_after_gap) != rest.end();
    return stands_apart && !check_all_named(rows[position], rows.subspan(position + 1));
}

Result<std::size_t> find_header(std::span<const Row> rows) {
    std::size_t header = 0;
    while (header < most_title_rows && is_title(rows, header)) ++header;
    const Status has_names = check_has_no_values(rows[header]);
    if (has_names) return header;
    if (header == 0) return has_names.error();
    // What seemed a title is then likelier to be a header that lacks a name.
    return header - 1;
}

Result<std::size_t> find_numbered_row(std::span<const Row> rows, std::size_t number) {
    const auto row = std::ranges::find(rows, number, &Row::number);
    if (row != rows.end()) return static_cast<std::size_t>(row - rows.begin());
    return Error(ErrorCode::not_found, "wanted the header in row " + std::to_string(number) + ", which is empty");
}

/// `name` is a header, or else the letters of a column that has none.
Status skip_column(Sheet& sheet, const std::string& name) {
    const auto has_name = [&](std::size_t column) {
        return folded(unguarded(sheet.header.text(column))) == folded(name);
    };
    if (std::erase_if(sheet.columns, has_name) != 0) return {};
    for (std::size_t column = 0; column < most_columns; ++column) {
        if (column_letters(column) != name || sheet.header.is_filled(column)) continue;
        for (Row& row : sheet.rows) {
            if (column < row.cells.size()) row.cells[column].text.clear();
        }
        return {};
    }
    return Error(ErrorCode::not_found, "has no column " + core::quoted(name) + " to skip")
        .with_line(sheet.header.cells.front().line);
}

/// People type `a, b`. Where the header shows that habit, the space belongs to the delimiter.
void remove_spaces_after_delimiters(Sheet& sheet) {
    const auto starts_with_space = [](const Cell& cell) { return cell.text.starts_with(' '); };
    if (!std::ranges::all_of(std::span(sheet.header.cells).subspan(1), starts_with_space)) return;
    for (Row& row : sheet.rows) {
        for (Cell& cell : std::span(row.cells).subspan(1)) {
            if (starts_with_space(cell)) cell.text.erase(0, 1);
        }
    }
}

Status choose_columns(Sheet& sheet, const std::vector<std::string>& skipped) {
    for (std::size_t column = 0; column < sheet.header.cells.size(); ++column) {
        if (sheet.header.is_filled(column)) sheet.columns.push_back(column);
    }
    for (const std::string& name : skipped) {
        if (Status found = skip_column(sheet, name); !found) return found;
    }
    if (sheet.columns.empty()) return Error(ErrorCode::invalid, "has no columns but those that are skipped");
    if (Status named = check_all_named(sheet.header, sheet.rows); !named) return named;
    std::erase_if(sheet.rows, [&](const Row& row) {
        return std::ranges::none_of(sheet.columns, [&](std::size_t column) { return row.is_filled(column); });
    });
    return {};
}

Result<std::size_t> choose_header(std::span<const Row> rows, const IsFieldName& is_field_name, std::size_t number) {
    if (number != 0) return find_numbered_row(rows, number);
    const std::optional<std::size_t> known = find_known_header(rows, is_field_name);
    return known ? *known : find_header(rows);
}

} // namespace

Result<Sheet> read_sheet(ByteSource& source, const IsFieldName& is_field_name, const CsvOptions& options) {
    Result<Grid> grid = read_grid(source, options);
    if (!grid) return grid.error();
    std::vector<Row>& rows = grid->rows;
    if (rows.empty()) return Error(ErrorCode::damaged, "is empty; wanted a row of headers").with_line(1);
    const Result<std::size_t> header = choose_header(rows, is_field_name, options.header_row);
    if (!header) return header.error();

    Sheet sheet{grid->delimiter, std::move(rows[*header])};
    rows.erase(rows.begin(), rows.begin() + static_cast<std::ptrdiff_t>(*header + 1));
    sheet.rows = std::move(rows);
    remove_spaces_after_delimiters(sheet);
    const Status usable = choose_columns(sheet, options.skipped_columns);
    if (!usable) return usable.error();
    if (*header != 0 && options.header_row == 0) {
        core::notify(options.notices, {NoticeCode::guessed,
                                       "row " + std::to_string(sheet.header.number) +
                                           " is taken for the header, and what is above it for a title",
                                       source.name(), sheet.header.cells.front().line});
    }
    return sheet;
}

} // namespace cairn::csv
