#include "merge/identities.hpp"

#include "schema/identity.hpp"

#include <algorithm>

namespace cairn::edit {
namespace {

std::string_view place_name(const RecordRef& list) {
    return list.id().empty() && list.parent() != nullptr ? list.parent()->id() : list.id();
}

void visit_identities(const Stretch& records, VisitIdentity visit, std::size_t depth, std::size_t deepest) {
    const Cells cells = records.cells();
    if (cells.are_numbers()) return;
    const Key* key = records.branch->rules.key();
    for (std::size_t at = 0; at < cells.size(); ++at) {
        const Cell cell = cells[at];
        const std::string_view id = cells.id(at);
        if (!cell.is_container()) {
            const bool is_identity = schema::is_identity_id(id) || (key != nullptr && key->first_id() == id);
            if (is_identity && cell.type() != Type::null && cell.type() != Type::boolean)
                visit(
                    {schema::identity_of(cell).append(id), std::string(id), place_name(records.branch->parent), depth});
        } else if (depth < deepest) {
            const RecordRef record = records[at];
            const std::optional<Cell> value =
                key != nullptr && !schema::is_identity_id(key->text()) ? key->in(cell) : std::nullopt;
            if (value) visit({schema::identity_of(*value) + key->text(), key->text(), place_name(record), depth + 1});
            visit_identities(Stretch(record), visit, depth + 1, deepest);
        }
    }
}

} // namespace

void for_each_identity(const Stretch& records, VisitIdentity visit, std::size_t deepest) {
    visit_identities(records, visit, 0, deepest);
}

std::vector<Identity> identities_beyond(const Stretch& records, const Stretch& others) {
    std::vector<Identity> found;
    for_each_identity(records, [&](const Identity& identity) { found.push_back(identity); });
    if (found.empty()) return found;
    std::unordered_multiset<std::string> known;
    for_each_identity(others, [&](const Identity& identity) { known.insert(identity.name); });
    std::erase_if(found, [&](const Identity& identity) { return !known.extract(identity.name).empty(); });
    return found;
}

std::vector<Identity> own_identities(const Stretch& records) {
    std::vector<Identity> found;
    std::unordered_set<std::string> fields;
    const auto add = [&](const Identity& identity) {
        found.push_back(identity);
        fields.insert(identity.field);
    };
    for_each_identity(records, add, records.count == 1 ? 1 : 0);
    return fields.size() == found.size() ? found : std::vector<Identity>();
}

std::optional<std::string> differing_identity(const Versions<RecordRef>& lists) {
    if (lists.base.type() != Type::list) return std::nullopt;
    const Versions<Cells> fields = lists.map([](const RecordRef& list) { return Cells(list.cell()); });
    const Cells& known = fields.base.empty() ? fields[fields.ours.empty() ? Side::theirs : Side::ours] : fields.base;
    for (std::size_t at = 0; at < known.size(); ++at) {
        const std::string_view id = known.id(at);
        if (!schema::is_identity_id(id)) continue;
        if (std::ranges::any_of(fields.all(), [&](const Cells& all) { return all.position_of(id, 1).has_value(); }))
            break;
        const auto values = lists.map(
            [&](const RecordRef& list) { return schema::identity_of(list.cell().find(id).value_or(Cell())); });
        if (values.ours != values.theirs) return std::string(id);
    }
    return std::nullopt;
}

bool Census::is_file_wide(const Identity& one, const Identity& other) {
    if (!places_) {
        places_ = roots_.map([](const Stretch& root) {
            Places places;
            for_each_identity(root, [&](const Identity& identity) {
                Place& place = places[{identity.field, identity.place}];
                if (!place.names.insert(identity.name).second) place.has_repeats = true;
            });
            return places;
        });
    }
    const auto [answer, is_new] = answers_.try_emplace({one.field, one.place, other.place});
    if (!is_new) return answer->second;
    answer->second = std::ranges::all_of(all_versions, [&](Side side) {
        const Place* small = &(*places_)[side][{one.field, one.place}];
        const Place* large = &(*places_)[side][{one.field, other.place}];
        if (small->names.size() > large->names.size()) std::swap(small, large);
        const auto is_in_both = [&](const std::string& name) { return large->names.contains(name); };
        return !small->has_repeats && !large->has_repeats &&
               (small == large || std::ranges::none_of(small->names, is_in_both));
    });
    return answer->second;
}

} // namespace cairn::edit
