#include "backend/csv/row_check.hpp"

#include <set>

namespace cairn::csv {
namespace {

Result<std::vector<Error>> mistakes_in(const Node& root, Form form, const CsvOptions& options) {
    XmlNotes unused;
    return root.to_block(options.limits, &unused)
        .and_then([&](const Block& block) {
            return options.schema->conform(
                block.view(), {.keeps_misfits = true, .is_json = form == Form::json, .limits = options.limits});
        })
        .transform([&](const Block& typed) {
            return options.schema->find_mistakes(
                typed.view(), {.missing_version = MissingVersion::current, .limits = options.limits});
        });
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

Status check_rows(const Node& before, const Node& after, Form form, const Table& table, const TablePlace& place,
                  const RowsByElement& rows, const CsvOptions& options) {
    if (options.schema == nullptr) return {};
    const Result<std::vector<Error>> old_mistakes =
        before.children.empty() ? std::vector<Error>() : mistakes_in(before, form, options);
    const Result<std::vector<Error>> mistakes = old_mistakes ? mistakes_in(after, form, options) : old_mistakes;
    if (!mistakes) return mistakes.error();
    std::set<std::string> known;
    for (const Error& mistake : *old_mistakes) known.insert(mistake.message());

    const std::size_t depth = place.path.steps.size();
    for (const Error& mistake : *mistakes) {
        const std::span<const RecordPath::Step> steps = mistake.path().steps;
        if (steps.size() <= depth || !std::ranges::equal(steps.first(depth), place.path.steps)) continue;
        const auto row = rows.find(steps[depth].index);
        if (row == rows.end() || known.contains(mistake.message())) continue;
        return at_nearest_cell(mistake, steps.subspan(depth + 1), table.fields, *row->second);
    }
    return {};
}

} // namespace cairn::csv
