#include "backend/csv/sheet.hpp"

#include <cairn/detail/reserved_ids.hpp>

#include "backend/csv/cell_text.hpp"
#include "backend/csv/digests.hpp"
#include "backend/encoding.hpp"
#include "core/byte_stream.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "stream/extent.hpp"

#include <algorithm>

namespace cairn::csv {
namespace {

Result<std::string> read_text(ByteSource& source, const CsvOptions& options) {
    const std::uint64_t most = stream::largest_stream(options.limits);
    const Result<detail::Buffer> bytes = core::read_at_most(source, most + 1, nullptr);
    if (!bytes) return bytes.error();
    if (bytes->size() > most) return core::past_limit("the file", "stream_bytes", most);
    const std::string_view file = text_of(bytes->bytes());
    if (file.starts_with("PK\x03\x04"))
        return Error(ErrorCode::other_format, "is a workbook or another zip archive; save the sheet as CSV");
    return backend::decode_text(file, backend::Encoding::of_text(file, options.encoding));
}

/// Excel takes a first line such as `sep=;` for a setting, and doesn't show it.
std::optional<char> take_setting(TableText& table) {
    constexpr std::string_view setting = "sep=";
    if (!table.text.starts_with(setting) || table.text.find_first_of("\r\n") != setting.size() + 1) return std::nullopt;
    const char delimiter = table.text[setting.size()];
    table.text.remove_prefix(setting.size() + 1);
    table.text.remove_prefix(table.text.starts_with("\r\n") ? 2 : 1);
    ++table.first_line;
    return delimiter;
}

Result<std::vector<Row>> read_all_rows(ByteSource& source, const IsFieldName& is_field_name, const CsvOptions& options,
                                       Sheet& sheet) {
    const Result<std::string> whole = read_text(source, options);
    if (!whole) return whole.error();
    TableText table{*whole};
    std::optional<char> stated = take_setting(table);
    if (!stated && core::lower(sheet.file).ends_with(".tsv")) stated = '\t';
    if (options.delimiter) stated = options.delimiter;
    const Result<char> delimiter = stated ? *stated : find_delimiter(table, is_field_name, options);
    if (!delimiter) return delimiter.error();
    sheet.delimiter = *delimiter;
    return split_rows(table, *delimiter, options);
}

/// Whether each of the cell's lines would be a row as wide as the header, if its quotes were ordinary characters.
bool may_swallow_rows(const Sheet& sheet, const Row& row, std::size_t column) {
    std::string_view rest = row.text(column);
    if (rest.find('\n') == std::string_view::npos || rest.find(sheet.delimiter) == std::string_view::npos) return false;
    // A comma with a space after it is prose.
    const bool has_prose = sheet.delimiter != '\t' && !sheet.header.text(1).starts_with(' ');
    const auto count_cells = [&](std::string_view line) {
        std::size_t cells = 1;
        for (std::size_t at = 0; at < line.size(); ++at) {
            if (line[at] == sheet.delimiter && !(has_prose && line.substr(at + 1).starts_with(' '))) ++cells;
        }
        return cells;
    };
    const std::size_t width = sheet.header.cells.size();
    std::size_t cells_before = column;
    for (std::size_t end = rest.find('\n'); end != std::string_view::npos; end = rest.find('\n')) {
        const bool is_blank_line = end == 0 && cells_before == 0;
        if (!is_blank_line && cells_before + count_cells(rest.substr(0, end)) < width) return false;
        cells_before = 0;
        rest.remove_prefix(end + 1);
    }
    return count_cells(rest) + (row.cells.size() - column - 1) >= width;
}

/// A row with a second quoted cell was written by a program that knows quoting.
Status check_quotes(const Sheet& sheet) {
    if (sheet.header.cells.size() == 1) return {};
    for (const Row& row : sheet.rows) {
        if (std::ranges::count_if(row.cells, &Cell::is_quoted) != 1) continue;
        const auto column =
            static_cast<std::size_t>(std::ranges::find_if(row.cells, &Cell::is_quoted) - row.cells.begin());
        if (!may_swallow_rows(sheet, row, column)) continue;
        return row.error(column, ErrorCode::ambiguous,
                         "its quotes enclose lines that may be rows; settle it with --quotes text if they are, or with "
                         "--quotes csv if they are one cell");
    }
    return {};
}

/// Fails at the first value that has no name above it.
Status check_all_named(const Row& header, std::span<const Row> rows) {
    for (const Row& row : rows) {
        for (std::size_t column = 0; column < row.cells.size(); ++column) {
            if (!row.is_filled(column) || header.is_filled(column)) continue;
            return row.error(column, ErrorCode::ambiguous,
                             core::quoted(row.text(column)) + " has no header above it in row " +
                                 std::to_string(header.number) + "; name its column, or settle it with --skip-column " +
                                 column_letters(column) + ", --header-row or --delimiter");
        }
    }
    return {};
}

/// `name` is a header, or else the letters of a column that has none.
Status skip_column(Sheet& sheet, const std::string& name) {
    sheet.is_partial = true;
    const auto has_name = [&](std::size_t column) { return is_named(sheet.header.text(column), name); };
    if (std::erase_if(sheet.columns, has_name) != 0) return {};
    for (std::size_t column = 0; column < most_columns; ++column) {
        if (column_letters(column) != name || sheet.header.is_filled(column)) continue;
        for (Row& row : sheet.rows) {
            if (column < row.cells.size()) row.cells[column].text.clear();
        }
        return {};
    }
    return Error(ErrorCode::invalid, "has no column " + core::quoted(name) + " to skip").with_line(sheet.header.line());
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
        if (is_digest_header(sheet.header.text(column))) {
            sheet.digest_columns.push_back(column);
        } else if (detail::is_comment(core::trim(sheet.header.text(column)))) {
            sheet.is_partial = true;
        } else if (sheet.header.is_filled(column)) {
            sheet.columns.push_back(column);
        }
    }
    for (const std::string& name : skipped) {
        if (Status found = skip_column(sheet, name); !found) return found;
    }
    if (sheet.columns.empty()) return Error(ErrorCode::invalid, "has no columns but those that are skipped");
    if (Status named = check_all_named(sheet.header, sheet.rows); !named) return named;
    std::erase_if(sheet.rows, [&](const Row& row) {
        const auto past_row = std::ranges::lower_bound(sheet.columns, row.cells.size());
        const auto is_filled = [&](std::size_t column) { return row.is_filled(column); };
        const auto was_exported_empty = [&](std::size_t column) { return records_only_empty_cells(row.text(column)); };
        return std::none_of(sheet.columns.begin(), past_row, is_filled) &&
               (sheet.digest_columns.empty() || !std::ranges::all_of(sheet.digest_columns, was_exported_empty));
    });
    return {};
}

} // namespace

Result<Sheet> read_sheet(ByteSource& source, const IsFieldName& is_field_name, const CsvOptions& options) {
    Sheet sheet{source.name()};
    Result<std::vector<Row>> rows = read_all_rows(source, is_field_name, options, sheet);
    if (!rows) return rows.error();
    if (rows->empty()) return Error(ErrorCode::damaged, "is empty; wanted a row of headers").with_line(1);
    const Result<std::size_t> header = find_header(*rows, is_field_name, options);
    if (!header) return header.error();

    sheet.is_partial = *header != 0;
    sheet.header = std::move((*rows)[*header]);
    rows->erase(rows->begin(), rows->begin() + static_cast<std::ptrdiff_t>(*header + 1));
    sheet.rows = std::move(*rows);
    remove_spaces_after_delimiters(sheet);
    if (Status usable = choose_columns(sheet, options.skipped_columns); !usable) return usable.error();
    // An export quotes as CSV does, and so does the spreadsheet that saves it.
    if (!options.quotes && sheet.digest_columns.empty()) {
        if (Status clear = check_quotes(sheet); !clear) return clear.error();
    }
    if (*header != 0 && options.header_row == 0) {
        core::notify(options.notices, {NoticeCode::skipped, "the title above this header is passed over", sheet.file,
                                       sheet.header.line()});
    }
    return sheet;
}

bool is_named(std::string_view header, std::string_view name) { return folded(unguarded(header)) == folded(name); }

} // namespace cairn::csv
