#include "patch/slips.hpp"

#include "core/text.hpp"
#include "patch/composition.hpp"

namespace cairn::edit {
namespace {

constexpr std::size_t longest_compared_id = 64;

std::vector<std::uint64_t> slip_hashes(std::string_view id) {
    if (id.size() > longest_compared_id) return {};
    std::vector<std::uint64_t> hashes;
    hashes.reserve(id.size() + 1);
    std::uint64_t start = core::hash_start;
    for (std::size_t dropped = 0; dropped < id.size(); ++dropped) {
        hashes.push_back(core::hash(id.substr(dropped + 1), start, core::lower));
        start = core::hash(id.substr(dropped, 1), start, core::lower);
    }
    hashes.push_back(start);
    return hashes;
}

/// As `min_y` and `minY` do.
bool ends_in_a_letter_of_its_own(std::string_view id) {
    const char last = id.back();
    const char before = id[id.size() - 2];
    return before == '_' || before == '-' || (core::lower(last) != last && core::lower(before) == before);
}

bool is_one_slip(std::string_view a, std::string_view b) {
    if (core::equal_ignoring_case(a, b)) return a != b;
    const std::size_t longer = std::max(a.size(), b.size());
    if (longer < 3 || std::min(a.size(), b.size()) < 2) return false;
    const bool end_in_own_letters = ends_in_a_letter_of_its_own(a) && ends_in_a_letter_of_its_own(b);
    while (!a.empty() && !b.empty() && core::lower(a.front()) == core::lower(b.front())) {
        a.remove_prefix(1);
        b.remove_prefix(1);
    }
    if (end_in_own_letters && a.size() == 1 && b.size() == 1) return false;
    while (!a.empty() && !b.empty() && core::lower(a.back()) == core::lower(b.back())) {
        a.remove_suffix(1);
        b.remove_suffix(1);
    }
    if (std::ranges::all_of(a, core::is_digit) && std::ranges::all_of(b, core::is_digit)) return false;
    if (a.size() <= 1 && b.size() <= 1) return longer >= 4;
    return a.size() == 2 && b.size() == 2 && core::lower(a[0]) == core::lower(b[1]) &&
           core::lower(a[1]) == core::lower(b[0]);
}

/// Then a tool may have sorted them, and the first is no more important than any other.
bool are_in_alphabetical_order(const Peeks& fields) {
    for (std::size_t position = 1; position < fields.size(); ++position) {
        if (fields.id(position) < fields.id(position - 1)) return false;
    }
    return true;
}

/// Whether the element's field at `position` may be what its author thinks of as the key.
bool could_be_key(const Peeks& fields, std::size_t position, const Key& inferred) {
    const std::string_view id = fields.id(position);
    if (id == inferred.first_id() || id.starts_with('$')) return false;
    if (schema::is_identity_id(inferred.first_id())) return schema::is_identity_id(id);
    constexpr std::array other_names{"code", "slug", "sku", "no", "number", "index"};
    const auto is_named = [&](std::string_view name) { return core::equal_ignoring_case(id, name); };
    const bool is_first = position == 0 || detail::is_reserved(fields.id(position - 1));
    return schema::identity_rank(id, is_first) || std::ranges::any_of(other_names, is_named) ||
           (is_first && fields[position].type() == Type::string && !are_in_alphabetical_order(fields));
}

} // namespace

SlipFinder::SlipFinder(std::vector<std::string_view> typed) : typed_(std::move(typed)) {
    for (std::size_t position = 0; position < typed_.size(); ++position) {
        for (const std::uint64_t hash : slip_hashes(typed_[position])) positions_.emplace(hash, position);
    }
}

std::set<std::size_t> SlipFinder::slips_of(std::string_view id) const {
    std::set<std::size_t> found;
    for (const std::uint64_t hash : slip_hashes(id)) {
        const auto [first, last] = positions_.equal_range(hash);
        for (auto entry = first; entry != last; ++entry) {
            if (is_one_slip(typed_[entry->second], id)) found.insert(entry->second);
        }
    }
    return found;
}

std::optional<RivalKeys::Disagreement> RivalKeys::find(const Node& record, std::size_t position, const Key& key) {
    return with_child(sequence_.children, position, [&](const Node& element) {
        std::optional<Disagreement> found;
        const Peeks fields(element);
        for (std::size_t index = 0; index < fields.size() && !(found && found->other); ++index) {
            if (!could_be_key(fields, index, key)) continue;
            const std::string field(fields.id(index));
            const std::optional<std::string> given = label_text(field_of(record, field));
            if (!given || given == label_text(field_of(element, field)) || positions_by(field).empty()) continue;
            const auto other = positions_by(field).find(*given);
            found = {field, other != positions_by(field).end() ? std::optional(other->second) : std::nullopt};
        }
        return found;
    });
}

const RivalKeys::Positions& RivalKeys::positions_by(const std::string& field) {
    const auto [entry, is_new] = positions_.try_emplace(field);
    for (std::size_t position = 0; is_new && position < sequence_.children.size(); ++position) {
        const std::optional<std::string> value = with_child(
            sequence_.children, position, [&](const Node& element) { return label_text(field_of(element, field)); });
        if (!value || entry->second.emplace(*value, position).second) continue;
        entry->second.clear();
        break;
    }
    return entry->second;
}

} // namespace cairn::edit
