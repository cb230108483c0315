#include "slots/loading/reading.hpp"

#include "slots/loading/loaded_version.hpp"
#include "slots/versions/memory.hpp"
#include "slots/versions/play.hpp"
#include "slots/versions/rules.hpp"

namespace cairn::detail::slots {

namespace {

void set_standing(SlotInfo& info, const Lineage& lineage, std::size_t index) {
    info.is_backup = !lineage.is_head(index);
    info.has_rival = !info.is_backup && lineage.heads().size() > 1;
    if (info.has_rival) info.id.rival = info.version;
}

} // namespace

Result<History> read_history(const Store& store, const std::string& id) {
    return with_retries(store, [&]() -> Attempt<History> {
        Result<Listing> listing = read_listing_to_load(store, id);
        if (!listing) return listing.error();
        History history(store, std::move(*listing));
        if (history.is_stale()) return try_again;
        return history;
    });
}

Result<std::size_t> index_of(const Store& store, const History& history, const SlotInfo& version) {
    const Listing& slot = history.listing();
    if (const std::optional<std::size_t> index = history.lineage().find(version.version)) return *index;
    if (slot.backups_failure) return *slot.backups_failure;
    if (version.version.empty() && !version.health) return version.health.error();
    if (slot.versions.empty() || version.version.empty()) return store.no_such_slot(version.id);
    return Error(ErrorCode::not_found, "the slot has no version " + core::quoted(version.version))
        .with_file(store.path(Area::slots, slot.id).text());
}

SlotInfo info_of(const Store& store, const History& history, std::size_t index, const Status& health) {
    const std::string& id = history.listing().id;
    const Version& version = history.version(index);
    SlotInfo info = info_of(id, version, history.manifest(index).value_or(stand_in_manifest(id, version)));
    info.health = health;
    set_standing(info, history.lineage(), index);
    if (!health && is_damage(health.error())) store.memory->note_damaged(info.version);
    return info;
}

void begin_load(const Store& store) { store.memory->play()->look_around(store); }

Slot hand_out(const Store& store, const History& history, std::size_t index, Manifest manifest) {
    const std::string& id = history.listing().id;
    const Lineage& lineage = history.lineage();
    const std::size_t last = lineage.head_after(history.version(index).name.text).value_or(index);
    const std::shared_ptr<Play> play =
        store.memory->play()->after_load(store, history.version(last).name, history.manifest(last));
    std::vector<std::string> line = lineage.names_in_line_of(index);
    // The history may have done without a backup's manifest.
    if (manifest.ancestors) line.insert(line.end(), manifest.ancestors->begin(), manifest.ancestors->end());
    play->follow(id, std::move(line));

    Slot slot = slot_of(store, id, history.version(index), std::move(manifest));
    set_standing(slot.info, lineage, index);
    for (const std::size_t head : lineage.heads()) {
        if (!slot.info.has_rival || head == index) continue;
        store.notify(NoticeCode::rival_version,
                     "is another save of this slot, probably from another machine; both stay until one is removed",
                     store.path(history.version(head)).text());
    }
    if (const std::optional<Error>& failure = history.listing().backups_failure)
        store.notify(NoticeCode::unreadable_folder, failure->cause() + "; the slot was loaded without its backups",
                     failure->file());
    store.memory->start(play);
    return slot;
}

} // namespace cairn::detail::slots
