#include "backend/csv/csv_reader.hpp"
#include "backend/csv/table_writer.hpp"
#include "backend/encoding.hpp"
#include "core/error.hpp"
#include "core/options.hpp"
#include "document/nodes.hpp"
#include "stream/text_origin.hpp"

namespace cairn {
namespace csv {
namespace {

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

void note_what_differs(const Node& elements, const TablePlace& place, std::string_view text, View document,
                       const CsvOptions& options) {
    MemorySource source(bytes_of(text));
    const CsvOptions same{.schema = options.schema,
                          .delimiter = delimiter_for(options),
                          .decimal_mark = options.decimal_mark,
                          .header_row = 1,
                          .notices = ignore_notices,
                          .limits = options.limits};
    const Result<TableDocument> again = read_table_at(source, place, same);
    const Result<Node> root =
        again.and_then([&](const TableDocument& read) { return Node::from(read.block.view(), options.limits); });
    const std::optional<RecordPath> difference =
        root ? first_difference(elements, *root->find(again->rows.table->place.path.text())) : RecordPath();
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
    const Node& elements = *root->find(place->path.text());
    const Result<std::string> text = table_text(elements, *place, options);
    if (!text) return document.blame(text.error().under(place->path));
    note_what_differs(elements, *place, *text, document, options);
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
