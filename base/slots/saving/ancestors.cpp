#include "slots/saving/steps.hpp"

#include "slots/moving/relocation.hpp"
#include "slots/versions/memory.hpp"

#include <algorithm>
#include <set>

namespace cairn::detail::slots {

namespace {

/// A version that comes back after more saves than this is taken for a rival, which loses nothing.
constexpr std::size_t most_ancestors = 1000;

/// Whether this machine saved the head, or else had all of it when the play began.
bool was_before_player(const Store& store, const History& slot, std::size_t head, const Play& play) {
    if (slot.listing().was_saved_here(slot.version(head))) return true;
    const std::string& name = slot.version(head).name.text;
    return play.has_seen(name) && !store.memory->was_damaged(name) && slot.health(head);
}

/// The head that a save replaces where the play follows none.
std::optional<std::size_t> head_to_overwrite(const Store& store, const History& slot, const Play& play) {
    std::vector<std::size_t> heads = slot.lineage().heads();
    std::erase_if(heads, [&](std::size_t head) { return !was_before_player(store, slot, head, play); });
    if (heads.empty()) return std::nullopt;
    const std::vector<std::string> known = slot.manifest(heads.front()).value_or({}).rivals;
    const auto is_known = [&](std::size_t head) {
        return std::ranges::count(known, slot.version(head).name.text) != 0;
    };
    return std::all_of(heads.begin() + 1, heads.end(), is_known) ? std::optional(heads.front()) : std::nullopt;
}

std::vector<std::string> names_to_replace(const Store& store, const History& slot, const SlotId& id, const Play& play) {
    const Lineage& lineage = slot.lineage();
    const auto head_named = [&](const std::string& name) {
        const std::optional<std::size_t> index = lineage.find(name);
        return index && lineage.is_head(*index) ? index : std::nullopt;
    };
    if (const std::optional<std::size_t> chosen = head_named(id.rival)) return lineage.names_in_line_of(*chosen);

    std::vector<std::string> names = play.followed(id.folder);
    std::optional<std::size_t> head = names.empty() ? std::nullopt : head_named(names.front());
    if (!head) head = head_to_overwrite(store, slot, play);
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
        if (latest.size() < most_ancestors) latest.push_back(name);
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

Status restore_rivals(const Store& store, const History& slot, const std::vector<std::string>& rivals) {
    for (const std::string& name : rivals) {
        const Relative& rival = slot.lineage().versions()[*slot.lineage().find(name)];
        if (rival.is_synced) continue;
        const Version restored{rival.version.name, Area::slots, rival.version.folder};
        if (Status copied = Mover(store).copy(store.path(rival.version), restored); !copied) return copied;
    }
    return {};
}

} // namespace cairn::detail::slots
