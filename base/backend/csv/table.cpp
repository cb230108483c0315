#include "backend/csv/table.hpp"

#include <cairn/detail/reserved_ids.hpp>

#include "backend/csv/cell_text.hpp"
#include "backend/csv/headers.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "stream/extent.hpp"
#include "stream/stand_ins.hpp"

namespace cairn::csv {
namespace {

/// Renames the column of a map's ids to `$key`. That is the column which `key` names, or else the one that is named
/// most like an identity and is no field of the lists.
Status name_id_column(Sheet& sheet, const IsFieldName& is_field_name, std::string_view key) {
    std::map<int, std::size_t> ranked;
    for (const std::size_t column : sheet.columns) {
        const std::string_view header = core::trim(sheet.header.text(column));
        if (header == detail::key_id) return {};
        if (is_field_name(header)) continue;
        const std::optional<int> rank = schema::identity_rank(header, column == sheet.columns.front());
        if (key.empty() ? rank.has_value() : is_named(header, key)) ranked.emplace(rank.value_or(0), column);
    }
    if (ranked.empty()) {
        return Error(ErrorCode::incomplete, "has no column for the ids of the map; give it the header " +
                                                std::string(detail::key_id) + ", or name it with --key")
            .with_line(sheet.header.line());
    }
    sheet.header.cells[ranked.begin()->second].text = detail::key_id;
    return {};
}

/// Whether a new document gets a map of lists. A schema's map may also be given as its entries, `key` and `value`.
bool makes_a_map(const Sheet& sheet, const TablePlace& place, const IsFieldName& is_field_name) {
    const auto has_column = [&](const auto& is_wanted) {
        return std::ranges::any_of(
            sheet.columns, [&](std::size_t column) { return is_wanted(core::trim(sheet.header.text(column))); });
    };
    if (place.container.type() == nullptr)
        return has_column([](std::string_view header) { return header == detail::key_id; });
    return place.is_map && !has_column([&](std::string_view header) {
               return is_named(header.substr(0, header.find_first_of(".[")), stream::entry_value_id) &&
                      !is_field_name(header);
           });
}

} // namespace

Result<Sheet> read_sheet_for(ByteSource& source, const TablePlace& place, const Field& known,
                             const CsvOptions& options) {
    return check_options(options).and_then(
        [&] { return read_sheet(source, field_names(place.row().type(), known), options); });
}

Result<Table> read_headers_of(Sheet sheet, TablePlace place, const Field& known, const CsvOptions& options) {
    const IsFieldName is_field_name = field_names(place.row().type(), known);
    if (place.is_new) place.is_map = makes_a_map(sheet, place, is_field_name);
    if (Status named = place.is_map ? name_id_column(sheet, is_field_name, options.key) : Status(); !named)
        return named.error();
    Result<Field> fields = read_headers(sheet, place.row().type(), known, options.limits);
    if (!fields) return fields.error();
    if (place.is_map) fields->find_or_add({std::string(detail::key_id)}).usual = {Type::string};
    if (std::uint64_t{fields->count()} * sheet.rows.size() * sizeof(Node) > options.limits.memory_bytes)
        return stream::too_much_memory(options.limits);
    return Table{std::move(sheet), std::move(place), std::move(*fields)};
}

std::size_t Table::id_column() const { return fields.find({std::string(detail::key_id)})->first_column(); }

Status check_id(std::string_view id, const Row& row, const Table& table) {
    if (id.empty()) return row.error(table.id_column(), ErrorCode::incomplete, "the key is empty");
    if (detail::is_valid_id(id) && !detail::is_reserved(id)) return {};
    return row.error(table.id_column(), ErrorCode::invalid, core::quoted(id) + " can't be an id");
}

Error repeated_key(const Row& row, std::size_t column, std::size_t earlier_row) {
    return row.error(column, ErrorCode::ambiguous,
                     "row " + std::to_string(earlier_row) + " has the key " +
                         core::quoted(unguarded(row.text(column))) + " too");
}

void RowsByElement::add(std::size_t position, const std::string& id, const Row& row) {
    by_position_.emplace(position, &row);
    if (!id.empty()) by_id_.emplace(id, &row);
}

const Row* RowsByElement::find(const RecordPath& path, const TablePlace& place) const {
    const std::size_t depth = place.path.steps.size();
    const std::span<const RecordPath::Step> steps = path.steps;
    if (steps.size() <= depth) return nullptr;
    // A path may give any step by its position, and a new document has one way to its table.
    if (!place.is_new && !std::ranges::equal(steps.first(depth), place.path.steps)) return nullptr;
    if (!steps[depth].id.empty()) {
        const auto row = by_id_.find(steps[depth].id);
        return row != by_id_.end() ? row->second : nullptr;
    }
    const auto row = by_position_.find(steps[depth].index);
    return row != by_position_.end() ? row->second : nullptr;
}

void pass_on(std::vector<Notice> notices, const std::string& file, const CsvOptions& options) {
    for (Notice& notice : notices) {
        notice.file = file;
        core::notify(options.notices, notice);
    }
}

} // namespace cairn::csv
