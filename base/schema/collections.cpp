#include "schema/collections.hpp"

#include "core/nearest_name.hpp"
#include "core/text.hpp"
#include "schema/reading_rules.hpp"

#include <algorithm>

namespace cairn::schema {

Collections::Collection& Collections::collection_named(std::string_view name) {
    const auto found = collections_.find(name);
    return found != collections_.end() ? found->second : collections_[std::string(name)];
}

void Collections::declare(std::string_view collection) { collection_named(collection); }

void Collections::mark_incomplete(std::string_view collection) { collection_named(collection).is_incomplete = true; }

void Collections::add(Owner& owner, const NameUse& use) {
    if (use.role == NameRole::refers_to) {
        owner.references.emplace(use.collection, use.name);
        return;
    }
    const Definition own{&owner, use.path};
    Definition& first = collection_named(use.collection).names.try_emplace(std::string(use.name), own).first->second;
    // A schema and a project file may declare the same.
    if (first.owner == &owner && first.path == use.path) return;
    if (owner.order < first.owner->order) {
        std::exchange(first, own).owner->repeats_a_name = true;
    } else {
        owner.repeats_a_name = true;
    }
}

bool Collections::is_suspect(const Owner& owner) const {
    return owner.repeats_a_name || std::ranges::any_of(owner.references, [&](const auto& reference) {
               const auto found = collections_.find(reference.first);
               return found == collections_.end() || !found->second.names.contains(reference.second);
           });
}

template <class Map>
std::string Collections::nearest(std::string_view typed, const Map& names) {
    constexpr std::size_t most_compared = 2'000'000;
    if (names_compared_ > most_compared) return {};
    names_compared_ += names.size();
    core::NearestName best(typed);
    for (const auto& entry : names) best.offer(entry.first);
    return suggestion(best.name());
}

Status Collections::judge(const Owner& owner, const NameUse& use) {
    const auto mistake = [&](ErrorCode code, const std::string& cause) {
        return Error(code, cause).with_path(use.path);
    };
    const auto collection = collections_.find(use.collection);
    if (collection == collections_.end()) {
        if (!told_undeclared_.emplace(use.collection).second) return {};
        return mistake(ErrorCode::unmatched, "refers to the collection " + core::quoted(use.collection) +
                                                 ", which no file defines" + nearest(use.collection, collections_));
    }
    const auto& names = collection->second.names;
    const auto found = names.find(use.name);
    if (found == names.end()) {
        if (collection->second.is_incomplete) return {};
        return mistake(ErrorCode::unknown_name,
                       collection->first + " has no " + core::quoted(use.name) + nearest(use.name, names));
    }
    const Definition& first = found->second;
    if (use.role == NameRole::refers_to || (first.owner == &owner && first.path == use.path)) return {};
    return mistake(ErrorCode::already_exists, collection->first + " already has " + core::quoted(use.name) + ", from " +
                                                  (first.owner == &owner ? "earlier in this file" : first.owner->file));
}

} // namespace cairn::schema
