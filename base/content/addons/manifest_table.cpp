#include "content/addons/manifest_table.hpp"

#include "content/data_name.hpp"

#include <algorithm>
#include <set>

namespace cairn::content {

std::vector<Addon> ManifestTable::in_order() const {
    std::vector<Addon> all;
    all.reserve(addons.size());
    for (const auto& [rank, addon] : addons) all.push_back(addon);
    return all;
}

Result<bool> ManifestTable::has(std::string_view reference) const {
    return AddonReference::parse(reference).transform([&](const AddonReference& wanted) {
        const auto fits = [&](const AddonManifest& manifest) {
            return is_same_name(manifest.id, wanted.id()) && wanted.allows(manifest.version);
        };
        return fits(game) ||
               std::ranges::any_of(addons, [&](const auto& entry) { return fits(entry.second.manifest); });
    });
}

bool ManifestTable::needs(std::size_t rank, std::size_t other) const {
    if (!addons.contains(rank) || !addons.contains(other)) return false;
    std::set<std::string> needed;
    // What an add-on needs lies below it.
    for (auto entry = addons.find(rank); entry != addons.end() && entry->first < other; ++entry) {
        const AddonManifest& manifest = entry->second.manifest;
        if (entry->first != rank && !needed.contains(folded(manifest.id))) continue;
        for (const AddonReference& reference : manifest.needs) needed.insert(folded(reference.id()));
    }
    return needed.contains(folded(addons.at(other).manifest.id));
}

} // namespace cairn::content
