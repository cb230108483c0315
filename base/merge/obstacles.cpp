#include "merge/obstacles.hpp"

#include <cairn/detail/reserved_ids.hpp>

#include "merge/shared_objects.hpp"
#include "schema/identity.hpp"

#include <algorithm>
#include <unordered_set>

namespace cairn::edit {
namespace {

/// The id of an identity field whose value one side changed and the other didn't, or changed otherwise.
std::optional<std::string_view> changed_identity(const Versions<RecordRef>& lists) {
    if (lists.base.type() != Type::list) return std::nullopt;
    const Cells fields(lists.base.cell());
    for (std::size_t position = 0; position < fields.size(); ++position) {
        const std::string_view id = fields.id(position);
        if (!schema::is_identity_id(id)) continue;
        const auto value_in = [&](const RecordRef& list) -> std::optional<std::string> {
            const Cells records(list.cell());
            const std::optional<std::size_t> found = records.position_of(id);
            if (!found || records.position_of(id, 1)) return std::nullopt;
            return schema::identity_of(records[*found]);
        };
        const auto [base, ours, theirs] = lists.map(value_in);
        return base && ours && theirs && ours != theirs ? std::optional(id) : std::nullopt;
    }
    return std::nullopt;
}

/// The addresses of the grids that take their width from this field of the list.
std::set<Address> grids_of_width(const RecordRef& list, const std::string& field) {
    std::set<Address> addresses;
    for_each_container(list, [&](const RecordRef& item) {
        const RecordRef* holder = item.width_holder();
        if (holder != nullptr && item.rules().grid()->field == field && holder->path() == list.path())
            addresses.insert(Address::of(item));
        return holder == nullptr;
    });
    return addresses;
}

bool are_distinct(const Cells& numbers) {
    std::unordered_set<std::uint64_t> seen;
    for (std::size_t position = 0; position < numbers.size(); ++position) {
        if (!seen.insert(numbers[position].fingerprint()).second) return false;
    }
    return true;
}

bool have_one_type(const Cells& a, const Cells& b) { return a.empty() || b.empty() || a[0].type() == b[0].type(); }

} // namespace

Obstacle obstacle_in_fields(const Versions<RecordRef>& records) {
    const auto& [base, ours, theirs] = records;
    const bool is_inner_document =
        base.parent() != nullptr && (ours.cell().find(detail::shared_id) || theirs.cell().find(detail::shared_id));
    if (is_inner_document && SharedObjects::are_renumbered(records)) return SharedObjects::renumbering;
    for (const std::string_view tag : {detail::type_id, detail::version_id}) {
        if (ours.cell().find(tag) != theirs.cell().find(tag))
            return "both sides changed it, and its " + std::string(tag) + " differs between them";
    }
    const std::optional<std::string_view> id = base.parent() == nullptr ? std::nullopt : changed_identity(records);
    if (id) return "both sides changed it, and with another " + std::string(*id) + " it may be another object";
    return std::nullopt;
}

Obstacle obstacle_in_widths(const Versions<RecordRef>& lists, std::span<const GridWidth> widths) {
    for (const GridWidth& width : widths) {
        const auto sizes = lists.map([&](const RecordRef& list) { return width.in(list.cell()); });
        if (sizes.ours == sizes.theirs) continue;
        const Side resizer = sizes.ours != sizes.base ? Side::ours : Side::theirs;
        if (!std::ranges::includes(grids_of_width(lists.base, width.field),
                                   grids_of_width(lists[other_than(resizer)], width.field)))
            return clash(resizer, "changed its " + width.field, "added a grid of the old one");
    }
    return std::nullopt;
}

bool are_sets_of_numbers(const Versions<Cells>& numbers) {
    const auto& [base, ours, theirs] = numbers;
    return ours.size() != base.size() && theirs.size() != base.size() && have_one_type(ours, theirs) &&
           are_distinct(base) && are_distinct(ours) && are_distinct(theirs);
}

bool can_align(const Versions<Cells>& numbers, const Limits& limits) {
    constexpr std::uint64_t bytes_to_align_one = 128;
    return std::max({numbers.base.size(), numbers.ours.size(), numbers.theirs.size()}) * bytes_to_align_one <=
           limits.memory_bytes;
}

} // namespace cairn::edit
