#include "merge/moves.hpp"

#include "schema/identity.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace cairn::edit {
namespace {

/// What an object is known by in any parent: its identity, or else the id of its list.
std::optional<std::string> name_anywhere(const RecordRef& item) {
    if (std::optional<std::string> identity = identity_of(item)) return identity;
    if (item.type() != Type::list || item.id().empty()) return std::nullopt;
    return '#' + std::string(item.id());
}

bool have_most_ids_in_common(const Cells& a, const Cells& b) {
    std::size_t common = 0;
    for (std::size_t position = 0; position < a.size(); ++position) {
        if (b.position_of(a.id(position))) ++common;
    }
    return common * 2 >= std::max(a.size(), b.size());
}

/// Text usually says what kind of thing an object is.
bool have_same_texts(const Cell& object, const Cell& other) {
    const Cells fields(object);
    for (std::size_t position = 0; position < fields.size(); ++position) {
        const bool is_text = fields[position].type() == Type::string;
        if (is_text && object.find(fields.id(position)) != other.find(fields.id(position))) return false;
    }
    return true;
}

/// Whether two sides' records have the same parent. Where only a position identifies it, each side may have added a
/// different one there, so their data must be equal too.
bool have_one_parent(const RecordRef& a, const RecordRef& b) {
    const Address address = Address::of(*a.parent());
    if (address != Address::of(*b.parent())) return false;
    const RecordRef* holder = a.parent();
    const RecordRef* other_holder = b.parent();
    while (!Address::of(*holder).is_stable() && !Address::of(*holder->parent()).is_stable()) {
        holder = holder->parent();
        other_holder = other_holder->parent();
    }
    return address.is_stable() || holder->cell() == other_holder->cell();
}

Notes& notes_at(Notes& root, const RecordRef& item) {
    return item.parent() == nullptr ? root : notes_at(root, *item.parent()).children[item.position()];
}

} // namespace

/// Finds the namesakes of some records. It goes through a version only once, and only if it has to.
class Moves::Search {
public:
    Search(const Versions<RecordRef>& roots, std::span<const Departure> departures) : roots_(roots) {
        for (const Departure& departure : departures) {
            const RecordRef& object = *departure.base;
            const std::optional<Key> key = identity_key_of(object);
            const std::optional<Cell> value = key ? key->in(object.cell()) : std::nullopt;
            if (value) {
                wanted_keys_.emplace(key->text(), *key);
                wanted_values_.insert(schema::identity_of(*value));
            } else {
                wanted_ids_.insert(object.id());
            }
        }
    }

    /// Where the side has the object in a parent that didn't have it. None if the side has fewer of them than the base.
    const std::vector<RecordRef>& arrivals(Side side, const RecordRef& object) {
        const auto [known, is_new] = arrivals_[side].try_emplace({*name_anywhere(object), object.parent()->id()});
        if (is_new) known->second = find_arrivals(side, object);
        return known->second;
    }

    /// Whether the one arrival is the object, and not another that was given the same key in its own parent.
    bool is_the_object(const std::vector<RecordRef>& arrived, const RecordRef& object) {
        if (arrived.size() != 1 || !identity_of(object)) return false;
        return arrived[0].cell() == object.cell() ||
               (have_same_texts(object.cell(), arrived[0].cell()) &&
                are_keys_global(object.parent()->id(), arrived[0].parent()->id()));
    }

private:
    std::vector<RecordRef> find_arrivals(Side side, const RecordRef& object) {
        std::vector<RecordRef> found = namesakes(side, object);
        if (found.empty()) return {};
        const std::vector<RecordRef> earlier = namesakes(Side::base, object);
        if (found.size() < earlier.size() || (earlier.size() != 1 && !identity_of(object))) return {};
        std::set<Address> old_parents;
        for (const RecordRef& item : earlier) old_parents.insert(Address::of(*item.parent()));
        const auto is_in_old_parent = [&](const RecordRef& item) {
            return old_parents.contains(Address::of(*item.parent()));
        };
        // A sole object that left its parent is in another, even if that now has the old one's position.
        if (earlier.size() != 1 || Address::of(*object.parent()).is_stable()) std::erase_if(found, is_in_old_parent);
        return found;
    }

    [[nodiscard]] bool may_be_wanted(const RecordRef& item) const {
        return wanted_ids_.contains(item.id()) || std::ranges::any_of(wanted_keys_, [&](const auto& named) {
                   const std::optional<Cell> value = named.second.in(item.cell());
                   return value && wanted_values_.contains(schema::identity_of(*value));
               });
    }

    [[nodiscard]] bool may_hold_wanted(const Cell& cell) const {
        return !wanted_ids_.empty() || std::ranges::any_of(wanted_keys_, [&](const auto& named) {
            return cell.children_may_hold(named.second.first_id());
        });
    }

    std::vector<RecordRef> namesakes(Side side, const RecordRef& object) {
        if (!found_[side]) {
            Found& all = found_[side].emplace();
            for_each_container(roots_[side], [&](const RecordRef& item) {
                if (const auto name = may_be_wanted(item) ? name_anywhere(item) : std::nullopt)
                    all[*name].push_back(item);
                return may_hold_wanted(item.cell());
            });
        }
        std::vector<RecordRef> items = (*found_[side])[*name_anywhere(object)];
        std::erase_if(items, [&](const RecordRef& item) {
            return item.parent()->id() != object.parent()->id() &&
                   !have_most_ids_in_common(Cells(item.cell()), Cells(object.cell()));
        });
        return items;
    }

    /// Whether no key repeats in the base, over all the sequences that have one of these ids.
    bool are_keys_global(std::string_view from, std::string_view to) {
        const auto [answer, is_new] = are_global_.try_emplace({from, to}, true);
        if (!is_new) return answer->second;
        bool& is_global = answer->second;
        std::unordered_set<std::string> seen;
        for_each_container(roots_.base, [&](const RecordRef& item) {
            const bool is_member = item.parent()->id() == from || item.parent()->id() == to;
            const std::optional<std::string> name = is_member ? name_anywhere(item) : std::nullopt;
            if (name && !seen.insert(*name).second) is_global = false;
            return is_global;
        });
        return is_global;
    }

    using Found = std::unordered_map<std::string, std::vector<RecordRef>>;

    const Versions<RecordRef>& roots_;
    std::map<std::string, Key> wanted_keys_;
    std::unordered_set<std::string> wanted_values_;
    std::unordered_set<std::string_view> wanted_ids_;
    Versions<std::optional<Found>> found_;
    Versions<std::map<std::pair<std::string, std::string_view>, std::vector<RecordRef>>> arrivals_;
    std::map<std::pair<std::string_view, std::string_view>, bool> are_global_;
};

Move* move_of(const RecordRef& item) {
    Move* move = item.notes().move;
    return move != nullptr && !move->is_given_up ? move : nullptr;
}

bool Moves::update(const std::vector<Departure>& departures) {
    std::vector<Departure> fresh;
    const auto consider = [&](const Departure& departure) {
        if (name_anywhere(*departure.base) && examined_.insert(departure.base->path().text()).second)
            fresh.push_back(departure);
    };
    for (const Departure& departure : departures) {
        consider(departure);
        if (departure.ours || departure.theirs) continue;
        for_each_container(*departure.base, [&](const RecordRef& inner) {
            if (identity_of(inner)) consider({inner, std::nullopt, std::nullopt});
            return true;
        });
    }
    const std::size_t known = moves_.size();
    Search search(roots_, fresh);
    for (const Departure& departure : fresh) examine(departure, search);

    const bool must_repeat = moves_.size() != known || give_up_unreached_moves();
    if (must_repeat) {
        for (Move& move : moves_) move.was_reached = false;
    }
    return must_repeat;
}

/// An object that never arrived, as when two were moved into one another, must not vanish. Says whether there was one.
bool Moves::give_up_unreached_moves() {
    bool has_given_up = false;
    for (Move& move : moves_) {
        if (move.stayed == Side::neither || move.was_reached || move.is_given_up) continue;
        move.is_given_up = true;
        has_given_up = true;
    }
    return has_given_up;
}

void Moves::examine(const Departure& departure, Search& search) {
    const RecordRef& object = *departure.base;
    Versions<std::vector<RecordRef>> arrived;
    Move move{departure};
    for (const Side side : both_sides) {
        if (departure[side]) {
            move.stayed = side;
            continue;
        }
        arrived[side] = search.arrivals(side, object);
        if (!arrived[side].empty()) move.places[side] = arrived[side][0];
    }
    if (arrived.ours.empty() || arrived.theirs.empty()) {
        if (!search.is_the_object(arrived.ours.empty() ? arrived.theirs : arrived.ours, object)) return;
    } else if (have_one_parent(arrived.ours[0], arrived.theirs[0])) {
        return; // The same move, which is two additions with one key.
    }
    const auto is_marked = [](const std::optional<RecordRef>& item) { return item && item->notes().move != nullptr; };
    if (is_marked(move.places.ours) || is_marked(move.places.theirs)) return;

    Move& kept = moves_.emplace_back(std::move(move));
    for (const Side side : all_versions) {
        if (kept.places[side]) mark(side, *kept.places[side], kept);
    }
}

void Moves::mark(Side side, const RecordRef& item, Move& move) {
    notes_at(*notes_[side], item).move = &move;
    for (const RecordRef* named = &item; named->parent() != nullptr; named = named->parent()) {
        if (const std::optional<Key> key = named->id().empty() ? identity_key_of(*named) : std::nullopt)
            named->name_by(*key);
    }
}

bool Moves::has_unreported_conflict() const {
    return std::ranges::any_of(moves_,
                               [](const Move& move) { return move.stayed == Side::neither && !move.was_reached; });
}

std::optional<RecordRef> find_disputed_group(std::span<const RecordRef> keys, const Versions<RecordRef>& roots) {
    if (keys.empty()) return std::nullopt;
    const auto name_of = [](std::string_view id, const Cell& value) { return schema::identity_of(value).append(id); };
    using Holders = std::map<std::string, std::multiset<Address>>;
    Holders wanted;
    for (const RecordRef& key : keys) wanted[name_of(key.id(), key.cell())];

    Versions<Holders> holders = roots.map([&](const RecordRef& root) {
        Holders found = wanted;
        for_each_container(root, [&](const RecordRef& list) {
            const Cells records = list.type() == Type::list ? Cells(list.cell()) : Cells();
            for (std::size_t position = 0; position < records.size(); ++position) {
                if (records[position].is_container()) continue;
                const auto key = found.find(name_of(records.id(position), records[position]));
                if (key != found.end()) key->second.insert(Address::of(list));
            }
            return true;
        });
        return found;
    });
    for (const RecordRef& key : keys) {
        const std::string name = name_of(key.id(), key.cell());
        const bool is_still_there =
            std::max(holders.ours[name].size(), holders.theirs[name].size()) >= holders.base[name].size();
        if (is_still_there && holders.ours[name] != holders.theirs[name]) return key;
    }
    return std::nullopt;
}

} // namespace cairn::edit
