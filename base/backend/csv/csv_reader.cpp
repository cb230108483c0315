#include "backend/csv/csv_reader.hpp"

#include "backend/csv/headers.hpp"
#include "backend/csv/row_check.hpp"
#include "backend/csv/row_reader.hpp"
#include "core/error.hpp"
#include "stream/extent.hpp"

namespace cairn {
namespace csv {
namespace {

/// The lists and the arrays that lead from a new root to `array`.
Node holding(Node array, const TablePlace& place, const CsvOptions& options) {
    const std::vector<RecordPath::Step>& steps = place.path.steps;
    Node inner = std::move(array);
    for (std::size_t depth = steps.size(); depth > 0; --depth) {
        inner.id = steps[depth - 1].id;
        // The root is a list, even of a record without an id.
        Node outer = depth > 1 && inner.id.empty() ? Node::array() : Node();
        outer.children.push_back(std::move(inner));
        inner = std::move(outer);
    }
    const schema::Cursor root = root_type(options);
    if (root.is(schema::Kind::structure)) complete_struct(inner, *root.type());
    return inner;
}

Result<Block> read_new_document(ByteSource& source, const CsvOptions& options) {
    const Result<TablePlace> place = place_new_table(options);
    if (!place) return place.error();
    const Result<Table> table = read_table(source, *place, {}, options);
    if (!table) return table.error();
    Result<Node> array = read_rows(*table, *place, source.name(), options);
    if (!array) return array.error();
    const Node root = holding(std::move(*array), *place, options);
    RowsByElement rows;
    for (const Row& row : table->sheet.rows) rows.emplace(rows.size(), &row);
    return check_rows(Node(), root, Form::xml, *table, *place, rows, options).and_then([&] {
        return root.to_block(options.limits);
    });
}

} // namespace

Result<Table> read_table(ByteSource& source, const TablePlace& place, const Field& known, const CsvOptions& options) {
    const auto is_field_name = [&](std::string_view text) { return names_a_field(text, place.row.type(), known); };
    Result<Sheet> sheet = check_options(options).and_then([&] { return read_sheet(source, is_field_name, options); });
    if (!sheet) return sheet.error();
    Result<Field> fields = read_headers(*sheet, place.row.type(), known, options.limits);
    if (!fields) return fields.error();
    if (std::uint64_t{fields->count()} * sheet->rows.size() * sizeof(Node) > options.limits.memory_bytes)
        return stream::too_much_memory(options.limits);
    return Table{std::move(*sheet), std::move(*fields)};
}

void pass_on(std::vector<Notice> notices, const std::string& file, const CsvOptions& options) {
    for (Notice& notice : notices) {
        notice.file = file;
        core::notify(options.notices, notice);
    }
}

Result<Node> read_rows(const Table& table, const TablePlace& place, const std::string& file,
                       const CsvOptions& options) {
    Columns columns(table.sheet, options);
    CellReader cells(columns, Form::xml);
    Node array = Node::array();
    for (const Row& row : table.sheet.rows) {
        Result<Node> element = RowReader(cells, row).read(table.fields, place.row);
        if (!element) return element.error();
        array.children.push_back(std::move(*element));
    }
    pass_on(std::move(columns.notices), file, options);
    return array;
}

} // namespace csv

Result<Block> read_csv(ByteSource& source, const CsvOptions& options) {
    return csv::read_new_document(source, options).transform_error([&](const Error& error) {
        return error.with_file(source.name());
    });
}

} // namespace cairn
