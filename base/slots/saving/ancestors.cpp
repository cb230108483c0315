#include "slots/saving/steps.hpp"

#include "slots/versions/catalog.hpp"

#include <algorithm>
#include <set>

namespace cairn::detail::slots {

namespace {

/// A version that is older than this many ancestors, or known saves, is taken for a rival, which loses nothing.
constexpr std::size_t most_listed = 1000;

/// One that another machine saved must be whole, or the player has had no chance to load it.
bool may_replace(const Store& store, const History& slot, std::size_t head, const Play& play) {
    // This machine has replaced it once already, if it lies among the backups.
    if (!slot.lineage().versions()[head].is_synced) return true;
    const std::string& name = slot.version(head).name.text;
    return play.is_in_timeline(store, name) && (store.was_saved_here(name) || slot.health(head));
}

/// The head that a save replaces where the play follows none.
std::optional<std::size_t> head_to_overwrite(const Store& store, const History& slot, const Play& play) {
    std::vector<std::size_t> heads = slot.lineage().heads();
    std::erase_if(heads, [&](std::size_t head) { return !may_replace(store, slot, head, play); });
    if (heads.empty()) return std::nullopt;
    const std::vector<std::string> rivals = slot.manifest(heads.front()).value_or({}).rivals;
    const auto was_left_standing = [&](std::size_t head) {
        return std::ranges::count(rivals, slot.version(head).name.text) != 0;
    };
    return std::all_of(heads.begin() + 1, heads.end(), was_left_standing) ? std::optional(heads.front()) : std::nullopt;
}

std::vector<std::string> names_to_replace(const Store& store, const History& slot, const SlotId& id, const Play& play) {
    const Lineage& lineage = slot.lineage();
    if (const std::optional<std::size_t> chosen = id.rival.empty() ? std::nullopt : lineage.head_after(id.rival)) {
        const std::string& name = slot.version(*chosen).name.text;
        const bool is_new_to_player =
            name != id.rival && !store.was_saved_here(name) && !may_replace(store, slot, *chosen, play);
        return is_new_to_player ? std::vector<std::string>() : lineage.names_in_line_of(*chosen);
    }

    std::vector<std::string> names = play.followed(id.folder);
    std::optional<std::size_t> head = names.empty() ? std::nullopt : lineage.find(names.front());
    if (!head || !lineage.is_head(*head)) head = head_to_overwrite(store, slot, play);
    if (head) std::ranges::copy(lineage.names_in_line_of(*head), std::back_inserter(names));
    return names;
}

/// Each once, latest first.
std::vector<std::string> latest_of(const std::vector<std::string>& names) {
    std::set<std::pair<std::uint64_t, std::string>, std::greater<>> timed;
    for (const std::string& name : names) {
        if (const std::optional<VersionName> parsed = VersionName::parse(name)) timed.emplace(parsed->time, name);
    }
    std::vector<std::string> latest;
    for (const auto& [time, name] : timed) {
        if (latest.size() < most_listed) latest.push_back(name);
    }
    return latest;
}

} // namespace

void choose_ancestors(const Store& store, const History& slot, const SlotId& id, const Play& play, Manifest& manifest) {
    manifest.ancestors = latest_of(names_to_replace(store, slot, id, play));
    for (const std::size_t head : slot.lineage().heads()) {
        const std::string& name = slot.version(head).name.text;
        if (std::ranges::count(*manifest.ancestors, name) == 0) manifest.rivals.push_back(name);
    }
}

std::vector<NameHash> known_versions(const Store& store, const Play& play) {
    const Survey live = survey(store, {Area::slots}).value_or({});
    std::vector<std::string> names;
    for (const Version& version : live.versions) {
        if (play.is_in_timeline(store, version.name.text)) names.push_back(version.name.text);
    }
    std::vector<NameHash> hashes;
    std::ranges::transform(latest_of(names), std::back_inserter(hashes), hash_of_name);
    return hashes;
}

} // namespace cairn::detail::slots
