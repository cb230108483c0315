#include <cairn/slots.hpp>

#include "content/data_name.hpp"

#include <algorithm>
#include <set>

namespace cairn {
namespace {

std::vector<std::string> only_in(const std::vector<std::string>& these, const std::vector<std::string>& those) {
    const std::set<std::string> others(those.begin(), those.end());
    std::vector<std::string> result;
    std::ranges::copy_if(these, std::back_inserter(result),
                         [&](const std::string& name) { return !others.contains(name); });
    return result;
}

/// Empty where the save has none, or one that can't be read.
AddonVersion saved_version(const SlotMetadata& save, const std::string& name) {
    const auto found = save.addon_versions.find(name);
    return found != save.addon_versions.end() ? AddonVersion::parse(found->second).value_or({}) : AddonVersion();
}

} // namespace

void SlotMetadata::set_addons(const std::vector<Addon>& in_use) {
    addons.clear();
    addon_versions.clear();
    for (const Addon& addon : in_use) {
        addons.push_back(addon.manifest.id);
        if (!addon.manifest.version.empty()) addon_versions[addon.manifest.id] = addon.manifest.version.text();
    }
}

AddonDifference compare_addons(const SlotMetadata& save, const std::vector<std::string>& installed) {
    AddonDifference difference{only_in(save.addons, installed), only_in(installed, save.addons)};
    difference.is_reordered = only_in(save.addons, difference.missing) != only_in(installed, difference.added);
    return difference;
}

AddonDifference detail::compare_addons(const SlotMetadata& save, const std::vector<Addon>& installed) {
    std::map<std::string, std::string> saved_names;
    for (const std::string& name : save.addons) saved_names.emplace(content::folded(name), name);
    std::vector<std::string> names;
    for (const Addon& addon : installed) {
        auto saved = saved_names.find(content::folded(addon.manifest.id));
        if (saved == saved_names.end()) saved = saved_names.find(content::folded(addon.directory.leaf()));
        names.push_back(saved != saved_names.end() ? saved->second : addon.manifest.id);
    }
    AddonDifference difference = cairn::compare_addons(save, names);
    for (std::size_t position = 0; position < installed.size(); ++position) {
        const AddonManifest& manifest = installed[position].manifest;
        const AddonVersion saved = saved_version(save, names[position]);
        if (saved.empty() || saved == manifest.version) continue;
        auto& changes = manifest.version < saved ? difference.downgraded : difference.upgraded;
        changes.push_back({manifest.id, saved, manifest.version});
    }
    return difference;
}

} // namespace cairn
