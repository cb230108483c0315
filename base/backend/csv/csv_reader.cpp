#include "backend/csv/csv_reader.hpp"

#include <cairn/detail/reserved_ids.hpp>

#include "backend/csv/keys.hpp"
#include "backend/csv/row_check.hpp"
#include "backend/csv/row_reader.hpp"
#include "core/text.hpp"

namespace cairn {
namespace csv {
namespace {

/// Writes each row as soon as it is read, so that only one is held as nodes.
class DocumentBuilder {
public:
    DocumentBuilder(const Table& table, const CsvOptions& options, std::vector<Error>* mistakes)
        : table_(table), options_(options), mistakes_(mistakes), columns_(table.sheet, options),
          cells_(columns_, Form::xml, options), writer_(options.limits) {}

    Result<Block> build(RowsByElement& rows) {
        const std::vector<Leaf> leaves = leaves_of(table_.fields);
        const Result<std::vector<KeyColumns>> keys = possible_keys(leaves, table_.place, options_.key);
        if (!keys && !options_.key.empty()) return keys.error().with_line(table_.sheet.header.line());
        for (const KeyColumns& key : keys.value_or({})) {
            for (const Leaf* leaf : key) columns_.mark_as_key(leaf->column());
        }
        open_containers();
        for (const Row& row : table_.sheet.rows) {
            Result<Node> element = read_row(row);
            if (!element && mistakes_ == nullptr) return element.error();
            if (!element) {
                if (mistakes_->size() == CheckOptions().most_mistakes) return element.error();
                mistakes_->push_back(element.error().with_file(table_.sheet.file));
                if (table_.place.is_map) continue;
                element = Node();
            }
            const Result<Block> records = element->to_block(options_.limits);
            if (!records) return records.error().with_line(row.line());
            writer_.put(element->id, records->view());
            rows.add(written_++, element->id, row);
        }
        for (std::size_t depth = 0; depth < table_.place.path.steps.size(); ++depth) writer_.close();
        pass_on(std::move(columns_.notices), table_.sheet.file, options_);
        return writer_.finish();
    }

    [[nodiscard]] char decimal_mark() const { return columns_.usual_mark(); }

private:
    /// The lists and the arrays that lead from the root to the rows.
    void open_containers() {
        const schema::Cursor root = root_type(options_);
        const std::vector<RecordPath::Step>& steps = table_.place.path.steps;
        const bool is_field = !steps.empty() && !steps.front().id.empty();
        if (is_field && root.is(schema::Kind::structure)) {
            for (const schema::SchemaVersion& version : root.type()->versions) writer_.put(version.id, version.current);
        }
        for (std::size_t depth = 0; depth < steps.size(); ++depth) {
            const bool is_array = depth + 1 == steps.size() ? !table_.place.is_map : steps[depth + 1].id.empty();
            if (is_array) {
                writer_.open_array(steps[depth].id);
            } else {
                writer_.open_block(steps[depth].id);
            }
        }
    }

    Result<Node> read_row(const Row& row) {
        Result<Node> element = RowReader(cells_, row).read(table_.fields, table_.place.row());
        if (!element || !table_.place.is_map) return element;
        take_id_from_row(*element);
        if (Status usable = check_id(element->id, row, table_); !usable) return usable.error();
        const auto [earlier, is_new] = rows_by_id_.emplace(element->id, row.number);
        return is_new ? std::move(element) : repeated_key(row, table_.id_column(), earlier->second);
    }

    const Table& table_;
    const CsvOptions& options_;
    std::vector<Error>* mistakes_;
    Columns columns_;
    CellReader cells_;
    Writer writer_;
    std::size_t written_ = 0;
    std::map<std::string, std::size_t> rows_by_id_;
};

Result<TableDocument> read_into(ByteSource& source, const TablePlace& place, const CsvOptions& options,
                                std::vector<Error>* mistakes) {
    const Field none;
    Result<Table> read = read_sheet_for(source, place, none, options).and_then([&](Sheet sheet) {
        return read_headers_of(std::move(sheet), place, none, options);
    });
    if (!read) return read.error();
    const auto table = std::make_shared<Table>(std::move(*read));
    // A map that is the root's value is the root itself.
    if (table->place.is_map && table->place.path == RecordPath{{{}}}) table->place.path = {};
    DocumentBuilder builder(*table, options, mistakes);
    table->decimal_mark = builder.decimal_mark();
    RowsByElement rows;
    return builder.build(rows).transform([&](Block block) {
        detail::Access::scope(block).file = source.name();
        return TableDocument{std::move(block), {table, std::move(rows)}};
    });
}

} // namespace

std::size_t TableRows::line_of(const RecordPath& path) const {
    const Row* row = by_element.find(path, table->place);
    return (row != nullptr ? *row : table->sheet.header).line();
}

Result<TableDocument> read_table(ByteSource& source, const CsvOptions& options, std::vector<Error>* mistakes) {
    return place_new_table(options)
        .and_then([&](const TablePlace& place) { return read_into(source, place, options, mistakes); })
        .transform_error([&](const Error& error) { return error.with_file(source.name()); });
}

Result<TableDocument> read_table_at(ByteSource& source, TablePlace place, const CsvOptions& options) {
    place.path = {{{}}};
    place.is_new = true;
    return read_into(source, place, options, nullptr);
}

} // namespace csv

Result<Block> read_csv(ByteSource& source, const CsvOptions& options) {
    Result<csv::TableDocument> read = csv::read_table(source, options);
    if (!read) return read.error();
    if (options.schema != nullptr) {
        const Status sound = Node::from(read->block.view(), options.limits).and_then([&](const Node& root) {
            return csv::check_rows(Node(), root, Form::xml, *read->rows.table, read->rows.by_element, options);
        });
        if (!sound) return sound.error().with_file(source.name());
    }
    if (options.layout != nullptr) options.layout->table = read->rows.table;
    return std::move(read->block);
}

} // namespace cairn
