#include "backend/csv/row_check.hpp"

#include <set>

namespace cairn::csv {
namespace {

Result<std::vector<Error>> mistakes_in(const Node& root, Form form, const CsvOptions& options) {
    return conformed(root, form, options).transform([&](const Block& typed) {
        return options.schema->find_mistakes(
            typed.view(),
            {.missing_version = MissingVersion::current, .notices = ignore_notices, .limits = options.limits});
    });
}

/// The messages of those that the document had before the table was read.
Result<std::set<std::string>> known_mistakes(const Node& before, Form form, const CsvOptions& options) {
    std::set<std::string> messages;
    if (before.children.empty()) return messages;
    const Result<std::vector<Error>> mistakes = mistakes_in(before, form, options);
    if (!mistakes) return mistakes.error();
    for (const Error& mistake : *mistakes) messages.insert(mistake.message());
    return messages;
}

/// `steps` lead from the row to the mistake.
Error at_nearest_cell(const Error& mistake, std::span<const RecordPath::Step> steps, const Field& fields,
                      const Row& row) {
    const Field* field = &fields;
    for (const RecordPath::Step& step : steps) {
        const Field* inner = field->find(step);
        if (inner == nullptr) break;
        field = inner;
    }
    const std::string path = RecordPath{{steps.begin(), steps.end()}}.text();
    return row.error(field->first_column(), mistake.code(), (path.empty() ? "" : path + ": ") + mistake.cause());
}

} // namespace

Result<Block> conformed(const Node& root, Form form, const CsvOptions& options) {
    XmlNotes unused;
    return root.to_block(options.limits, &unused).and_then([&](const Block& block) {
        return options.schema->conform(block.view(), {.keeps_misfits = true,
                                                      .is_json = form == Form::json,
                                                      .notices = ignore_notices,
                                                      .limits = options.limits});
    });
}

Status check_rows(const Node& before, const Node& after, Form form, const Table& table, const RowsByElement& rows,
                  const CsvOptions& options) {
    if (options.schema == nullptr) return {};
    Result<std::vector<Error>> mistakes = mistakes_in(after, form, options);
    if (!mistakes) return mistakes.error();
    std::erase_if(*mistakes, [&](const Error& mistake) { return rows.find(mistake.path(), table.place) == nullptr; });
    if (mistakes->empty()) return {};

    const Result<std::set<std::string>> known = known_mistakes(before, form, options);
    if (!known) return known.error();
    for (const Error& mistake : *mistakes) {
        if (known->contains(mistake.message())) continue;
        const auto steps_in_row = std::span(mistake.path().steps).subspan(table.place.path.steps.size() + 1);
        return at_nearest_cell(mistake, steps_in_row, table.fields, *rows.find(mistake.path(), table.place));
    }
    return {};
}

} // namespace cairn::csv
