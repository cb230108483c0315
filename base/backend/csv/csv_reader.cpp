#include "backend/csv/csv_reader.hpp"

#include "backend/csv/headers.hpp"
#include "backend/csv/row_reader.hpp"
#include "stream/extent.hpp"

namespace cairn {
namespace csv {
namespace {

/// The lists and the arrays that lead from a new root to `array`.
Node holding(Node array, const TablePlace& place, const CsvOptions& options) {
    const std::vector<RecordPath::Step>& steps = place.path.steps;
    Node inner = std::move(array);
    for (std::size_t level = steps.size(); level-- > 0;) {
        Node outer = level != 0 && steps[level].id.empty() ? Node::array() : Node();
        inner.id = steps[level].id;
        outer.children.push_back(std::move(inner));
        inner = std::move(outer);
    }
    const schema::Expected root(options.schema != nullptr ? detail::Access::model(*options.schema).root : nullptr);
    if (root.is(schema::Kind::structure)) complete_struct(inner, *root.type());
    return inner;
}

} // namespace

Result<Table> read_table(ByteSource& source, const TablePlace& place, const Field& known, const CsvOptions& options) {
    Result<Sheet> sheet = check_options(options).and_then([&] { return read_sheet(source, options); });
    if (!sheet) return sheet.error();
    Result<Field> fields = read_headers(*sheet, place.row.type(), known, options.limits);
    if (!fields) return fields.error();
    if (std::uint64_t{fields->count()} * sheet->rows.size() * sizeof(Node) > options.limits.memory_bytes)
        return stream::too_much_memory(options.limits);
    return Table{std::move(*sheet), std::move(*fields)};
}

void pass_on(std::vector<Notice> notices, const ByteSource& source, const CsvOptions& options) {
    for (Notice& notice : notices) {
        notice.file = source.name();
        if (options.notices) options.notices(notice);
    }
}

Result<Node> read_rows(ByteSource& source, const TablePlace& place, const CsvOptions& options) {
    const Result<Table> table = read_table(source, place, {}, options);
    if (!table) return table.error();
    Columns columns(table->sheet, options);
    CellReader cells(columns, Form::xml);
    Node array = Node::array();
    for (const Row& row : table->sheet.rows) {
        Result<Node> element = RowReader(cells, row).read(table->fields, place.row);
        if (!element) return element.error();
        array.children.push_back(std::move(*element));
    }
    pass_on(std::move(columns.notices), source, options);
    return array;
}

} // namespace csv

Result<Block> read_csv(ByteSource& source, const CsvOptions& options) {
    const auto read = [&](const csv::TablePlace& place) {
        return csv::read_rows(source, place, options).and_then([&](Node array) {
            return csv::holding(std::move(array), place, options).to_block(options.limits);
        });
    };
    return csv::place_new_table(options).and_then(read).transform_error(
        [&](const Error& error) { return error.with_file(source.name()); });
}

} // namespace cairn
