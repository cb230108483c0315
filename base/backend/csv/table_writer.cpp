#include "backend/csv/table_writer.hpp"

#include <cairn/detail/reserved_ids.hpp>

#include "backend/csv/cell_text.hpp"
#include "backend/csv/digests.hpp"
#include "backend/csv/earlier_rows.hpp"
#include "backend/csv/headers.hpp"
#include "core/number_text.hpp"
#include "core/unicode.hpp"
#include "stream/extent.hpp"

namespace cairn::csv {
namespace {

const Table* earlier_table(const CsvOptions& options) {
    return options.layout != nullptr ? options.layout->table.get() : nullptr;
}

char decimal_mark_for(const CsvOptions& options) {
    const Table* earlier = earlier_table(options);
    return options.decimal_mark.value_or(earlier != nullptr ? earlier->decimal_mark : '.');
}

/// A spreadsheet would go on showing it with an exponent, and save only three of its digits.
std::string without_small_exponent(const std::string& number) {
    constexpr std::size_t longest = 40;
    double value = 0;
    if (number.find("e-") == std::string::npos || core::parse_number(number, value) != core::Parsed::ok) return number;
    const std::string plain = core::text_without_exponent(value);
    return plain.size() <= longest ? plain : number;
}

class TableWriter {
public:
    TableWriter(const TablePlace& place, const CsvOptions& options)
        : place_(place), options_(options), delimiter_(delimiter_for(options)), mark_(decimal_mark_for(options)) {
        if (const Table* earlier = earlier_table(options)) earlier_rows_.emplace(*earlier);
    }

    Result<std::string> write(const Node& elements) {
        Result<std::vector<std::string>> headers = choose_columns(elements);
        if (!headers) return headers.error();
        leaves_ = leaves_of(fields_);
        std::vector<std::string> names;
        names.reserve(leaves_.size());
        for (const Leaf& leaf : leaves_) names.push_back(leaf.name);
        if (options_.digests) export_ = mark_of_export(elements);
        if (options_.digests)
            append(*headers, earlier_rows_ ? earlier_rows_->digest_headers() : digest_headers(export_, names));
        if (headers->size() > most_columns) return too_wide();
        has_digests_ = headers->size() > names.size();
        put_row(*headers);

        for (std::size_t position = 0; position < elements.children.size(); ++position) {
            const Node& element = elements.children[position];
            if (!is_row(element)) continue;
            if (Status put = put_element(element, position); !put)
                return put.error().under({{{element.id, place_.is_map ? 0 : position}}});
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

    static void append(std::vector<std::string>& cells, const std::vector<std::string>& more) {
        cells.insert(cells.end(), more.begin(), more.end());
    }

    /// Gives the headers.
    Result<std::vector<std::string>> choose_columns(const Node& elements) {
        std::vector<std::string> headers;
        if (const Table* earlier = earlier_table(options_)) keep_columns_of(*earlier, headers);
        if (place_.is_map) {
            Field& id = fields_.find_or_add({std::string(detail::key_id)});
            if (!id.column) {
                id.column = headers.size();
                headers.emplace_back(detail::key_id);
            }
        }
        for (const Node& element : elements.children) {
            if (is_row(element)) fields_.add_paths_of(element);
        }
        if (std::ranges::none_of(elements.children, is_row) && place_.row().is(schema::Kind::structure)) {
            for (const schema::Member& member : place_.row().type()->members)
                fields_.find_or_add({std::string(member.name)});
        }
        if (fields_.fields.empty())
            return Error(ErrorCode::invalid, "has no fields, so a table of it would have no columns");
        if (fields_.count() > most_columns * 2) return too_wide();
        RecordPath path;
        number_columns(fields_, path, headers);
        return headers;
    }

    void keep_columns_of(const Table& earlier, std::vector<std::string>& headers) {
        for (const Leaf& leaf : leaves_of(earlier.fields)) {
            Field* field = &fields_;
            for (const RecordPath::Step& step : leaf.path.steps) field = &field->find_or_add(step);
            field->column = headers.size();
            headers.emplace_back(earlier.sheet.header.text(leaf.column()));
        }
    }

    static void number_columns(Field& parent, RecordPath& path, std::vector<std::string>& headers) {
        for (const std::size_t position : parent.order()) {
            Field& field = parent.fields[position];
            path.steps.push_back(field.step);
            if (!field.column && (field.usual.value_type || field.fields.empty())) {
                field.column = headers.size();
                headers.push_back(header_for(path));
            }
            number_columns(field, path, headers);
            path.steps.pop_back();
        }
    }

    Status put_element(const Node& element, std::size_t position) {
        const std::vector<Held> held = held_by(element, fields_, {}, leaves_.size());
        std::vector<std::string> cells;
        std::vector<CellDigests> digests;
        for (const Leaf& leaf : leaves_) {
            const Node* value = held[leaf.column()].value;
            Result<std::string> cell = value != nullptr ? cell_for(*value, *leaf.field) : std::string();
            if (!cell) return cell.error().with_path(leaf.path);
            if (has_digests_) digests.push_back(digests_of(leaf.name, value));
            cells.push_back(std::move(*cell));
        }
        const Row* earlier = earlier_rows_ ? earlier_rows_->find(cells, position) : nullptr;
        // With another decimal mark, the old spellings would be misread.
        if (earlier != nullptr && mark_ == earlier_table(options_)->decimal_mark)
            earlier_rows_->keep_spellings(*earlier, held, cells);
        if (has_digests_)
            append(cells, earlier_rows_ ? earlier_rows_->digests_in(earlier) : digest_cells(export_, digests));
        put_row(cells);
        return {};
    }

    [[nodiscard]] Result<std::string> cell_for(const Node& value, const Field& field) const {
        const std::string text = cell_text_of(value);
        if (!core::is_utf8(text) || text.find('\0') != std::string::npos)
            return Error(ErrorCode::invalid, "a table can't hold a NUL, or text that isn't UTF-8");
        if (stream::is_number(value.type())) return number_cell(without_small_exponent(text));
        if (value.type() == Type::boolean || (text.empty() && is_empty_cell_text(value, field))) return text;
        return guarded(text);
    }

    /// Whether an empty cell is read as empty text there, and not as a null or as a value that is absent.
    static bool is_empty_cell_text(const Node& value, const Field& field) {
        return !field.step.id.empty() && !field.usual.has_null && value.type() != Type::character;
    }

    [[nodiscard]] std::string number_cell(std::string number) const {
        if (is_long_integer(number) || !plain_number(number, '.')) return guarded(number);
        // One more digit tells 1.250 from 1250, and keeps a spreadsheet in another language from taking 0.125 for 125.
        const std::size_t point = number.find('.');
        const std::size_t end = std::min(number.find('e'), number.size());
        const bool is_plainly_decimal = delimiter_ == ',' && mark_ == '.' && !has_digests_;
        if (!is_plainly_decimal && point != std::string::npos && end - point == 4) number.insert(end, 1, '0');
        std::ranges::replace(number, '.', mark_);
        return number;
    }

    void put_row(const std::vector<std::string>& cells) {
        // A second quoted cell shows that the quotes around several lines are meant.
        const auto has_lines = [](const std::string& cell) { return cell.find('\n') != std::string::npos; };
        const bool quotes_all = !has_digests_ && std::ranges::any_of(cells, has_lines);
        for (const std::string& cell : cells) {
            if (&cell != cells.data()) text_ += delimiter_;
            // A spreadsheet may divide cells at another mark than ours, and would then run what follows it.
            const bool has_mark = cell.find_first_of(",;\t|\"\r\n") != std::string::npos &&
                                  (delimiter_ == ',' || !plain_number(cell, ','));
            // The file must not start as XML, JSON or Excel's `sep=` does.
            const bool is_misleading =
                text_.empty() && (cell.starts_with("sep=") || !is_table("a.csv", bytes_of(cell + "\r\na")));
            if (quotes_all || has_mark || is_misleading) {
                put_quoted(cell);
            } else {
                text_ += cell;
            }
        }
        text_ += "\r\n";
    }

    void put_quoted(std::string_view cell) {
        text_ += '"';
        for (const char c : cell) text_.append(c == '"' ? 2 : 1, c);
        text_ += '"';
    }

    const TablePlace& place_;
    const CsvOptions& options_;
    char delimiter_;
    char mark_;
    std::optional<EarlierRows> earlier_rows_;
    bool has_digests_ = false;
    Digest export_ = empty_cell;
    Field fields_;
    std::vector<Leaf> leaves_;
    std::string text_;
};

} // namespace

char delimiter_for(const CsvOptions& options) {
    if (options.delimiter) return *options.delimiter;
    if (const Table* earlier = earlier_table(options)) return earlier->sheet.delimiter;
    return options.decimal_mark == ',' ? ';' : ',';
}

Result<std::string> table_text(const Node& elements, const TablePlace& place, const CsvOptions& options) {
    if (!place.is_map) return TableWriter(place, options).write(elements);
    Node rows = elements;
    put_ids_into_rows(rows);
    return TableWriter(place, options).write(rows);
}

} // namespace cairn::csv
