#include "backend/csv/cell_text.hpp"
#include "backend/csv/csv_reader.hpp"
#include "backend/csv/headers.hpp"
#include "backend/encoding.hpp"
#include "core/error.hpp"
#include "core/options.hpp"
#include "core/unicode.hpp"
#include "document/nodes.hpp"
#include "stream/extent.hpp"
#include "stream/text_origin.hpp"

namespace cairn {
namespace csv {
namespace {

class TableWriter {
public:
    explicit TableWriter(const CsvOptions& options)
        : options_(options), delimiter_(options.delimiter.value_or(options.decimal_mark == ',' ? ';' : ',')) {}

    Result<std::string> write(const Node& array, const schema::Cursor& row) {
        for (const Node& element : array.children) fields_.add_paths_of(element);
        if (fields_.fields.empty() && row.is(schema::Kind::structure)) {
            for (const schema::Member& member : row.type()->members) fields_.find_or_add({std::string(member.name)});
        }
        if (fields_.fields.empty())
            return Error(ErrorCode::invalid, "has no fields, so a table of it would have no columns");
        if (fields_.count() > most_columns * 2) return too_wide();
        std::vector<std::string> headers;
        for (Field& field : fields_.fields) number_columns(field, {}, headers);
        if (headers.size() > most_columns) return too_wide();
        put_row(headers);

        for (std::size_t position = 0; position < array.children.size(); ++position) {
            std::vector<std::string> cells(headers.size());
            const Status filled = fill_cells(array.children[position], fields_, cells);
            if (!filled) return filled.error().under({{{{}, position}}});
            put_row(cells);
            if (text_.size() > stream::largest_stream(options_.limits)) return stream::too_large(options_.limits);
        }
        // Without the mark, Excel takes UTF-8 for the system's own encoding.
        const bool is_ascii = std::ranges::all_of(text_, [](char c) { return static_cast<unsigned char>(c) < 0x80; });
        return is_ascii ? text_ : std::string("\xEF\xBB\xBF").append(text_);
    }

private:
    static Error too_wide() {
        return {ErrorCode::limit, "would need more than the 16,384 columns that a table may have"};
    }

    static void number_columns(Field& field, RecordPath path, std::vector<std::string>& headers) {
        path.steps.push_back(field.step);
        if (field.usual.value_type || field.fields.empty()) {
            field.column = headers.size();
            headers.push_back(header_for(path));
        }
        for (Field& inner : field.fields) number_columns(inner, path, headers);
    }

    Status fill_cells(const Node& container, const Field& field, std::vector<std::string>& cells) const {
        edit::ChildSteps steps;
        for (std::size_t position = 0; position < container.children.size(); ++position) {
            const Node& child = container.children[position];
            const Field& inner = *field.find(steps.at(edit::Peeks(container), position));
            const Status filled =
                child.is_container() ? fill_cells(child, inner, cells) : fill_cell(child, inner, cells);
            if (!filled) return filled.error().under({{inner.step}});
        }
        return {};
    }

    Status fill_cell(const Node& value, const Field& field, std::vector<std::string>& cells) const {
        if (value.type() == Type::null) return {};
        const std::string text = cell_text_of(value);
        if (!core::is_utf8(text) || text.find('\0') != std::string::npos)
            return Error(ErrorCode::invalid, "a table can't hold a NUL, or text that isn't UTF-8");
        std::string& cell = cells[*field.column];
        if (stream::is_number(value.type())) {
            cell = number_cell(text);
        } else if (value.type() == Type::boolean) {
            cell = text;
        } else if (!text.empty() || !is_empty_cell_text(value, field)) {
            cell = guarded(text);
        }
        return {};
    }

    /// Whether an empty cell is read as empty text there, and not as a null or as a value that is absent.
    static bool is_empty_cell_text(const Node& value, const Field& field) {
        return !field.step.id.empty() && !field.usual.has_null && value.type() != Type::character;
    }

    [[nodiscard]] std::string number_cell(std::string number) const {
        if (is_long_integer(number) || !plain_number(number, '.')) return guarded(number);
        // One more digit tells 1.250 from 1250.
        const bool is_plainly_decimal = delimiter_ == ',' && options_.decimal_mark != ',';
        if (!is_plainly_decimal && number.find('.') != std::string::npos && plain_number(number, ','))
            number.insert(std::min(number.find('e'), number.size()), 1, '0');
        std::ranges::replace(number, '.', options_.decimal_mark.value_or('.'));
        return number;
    }

    void put_row(const std::vector<std::string>& cells) {
        for (const std::string& cell : cells) {
            if (&cell != cells.data()) text_ += delimiter_;
            // A spreadsheet may divide cells at another mark than ours, and would then run what follows it.
            const bool is_number = plain_number(cell, ',') && delimiter_ != ',';
            if (is_number || cell.find_first_of(",;\t|\"\r\n") == std::string::npos) {
                text_ += cell;
                continue;
            }
            text_ += '"';
            for (const char c : cell) text_.append(c == '"' ? 2 : 1, c);
            text_ += '"';
        }
        text_ += "\r\n";
    }

    const CsvOptions& options_;
    char delimiter_;
    Field fields_;
    std::string text_;
};

/// The path of the first value that differs, below `before`.
std::optional<RecordPath> first_difference(const Node& before, const Node& after) {
    if (before.has_same_data(after)) return std::nullopt;
    edit::ChildSteps steps;
    for (std::size_t position = 0; position < before.children.size(); ++position) {
        const Node& child = before.children[position];
        const bool has_partner = position < after.children.size() && after.children[position].id == child.id;
        std::optional<RecordPath> path = has_partner ? first_difference(child, after.children[position]) : RecordPath();
        if (!path) continue;
        path->steps.insert(path->steps.begin(), steps.at(edit::Peeks(before), position));
        return path;
    }
    return RecordPath();
}

void note_what_differs(const Node& array, const TablePlace& place, std::string_view text, View document,
                       const CsvOptions& options) {
    MemorySource source(bytes_of(text));
    const CsvOptions same{.delimiter = options.delimiter,
                          .decimal_mark = options.decimal_mark,
                          .notices = ignore_notices,
                          .limits = options.limits};
    const Result<Node> again = read_table(source, place, {}, same).and_then([&](const Table& table) {
        return read_rows(table, place, {}, same);
    });
    const std::optional<RecordPath> difference = again ? first_difference(array, *again) : RecordPath();
    if (!difference) return;
    const std::string cause = options.schema != nullptr ? "would not come back from the table as it is"
                                                        : "would not keep its type or its value without a schema";
    const Error where = document.blame(Error(ErrorCode::invalid, cause).with_path(*difference).under(place.path));
    core::notify(options.notices, {NoticeCode::inexact, cause + "; to lose nothing, merge the table back", where.file(),
                                   0, where.path()});
}

Status write_table(View document, ByteSink& sink, const CsvOptions& options) {
    const Result<Node> root = check_options(options).and_then([&] { return Node::from(document, options.limits); });
    if (!root) return root.error();
    CsvOptions search = options;
    if (stream::is_json_array(document)) search.path = path_in_holder(options.path);
    const Result<TablePlace> place = find_table(*root, search);
    if (!place) return document.blame(place.error());
    const Node& array = *root->find(place->path.text());
    const Result<std::string> text = TableWriter(options).write(array, place->row);
    if (!text) return document.blame(text.error().under(place->path));
    note_what_differs(array, *place, *text, document, options);
    return sink.write(bytes_of(*text));
}

} // namespace
} // namespace csv

Status write_csv(View document, ByteSink& sink, const CsvOptions& options) {
    if (!backend::Encoding::of_text({}, options.encoding).is_utf8())
        return core::unusable_option("encoding", "tables are written as UTF-8; leave it out");
    if (options.header_row > 1) return core::unusable_option("header_row", "the header is written first; leave it out");
    if (!options.skipped_columns.empty())
        return core::unusable_option("skipped_columns", "all columns are written; leave it out");
    if (options.schema == nullptr) return csv::write_table(document, sink, options);
    return options.schema->conform(document, {.notices = ignore_notices, .limits = options.limits})
        .and_then([&](const Block& typed) { return csv::write_table(typed.view(), sink, options); });
}

} // namespace cairn
