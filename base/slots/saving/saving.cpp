#include <cairn/slots.hpp>

#include "content/data_name.hpp"
#include "core/scope_exit.hpp"
#include "platform/files.hpp"
#include "slots/loading/loaded_version.hpp"
#include "slots/moving/moves.hpp"
#include "slots/moving/relocation.hpp"
#include "slots/saving/lock.hpp"
#include "slots/saving/steps.hpp"
#include "slots/versions/catalog.hpp"
#include "slots/versions/memory.hpp"
#include "slots/versions/rules.hpp"
#include "slots/versions/work_name.hpp"

#include <algorithm>

namespace cairn::detail::slots {
namespace {

struct Target {
    SlotId id;
    /// The new version's number is above this, and above those in its slot.
    std::uint64_t floor = 0;
};

Result<Target> next_autosave(const Store& store) {
    std::vector<std::uint64_t> highest;
    for (unsigned number = 1; number <= std::max(store.options.autosaves, 1U); ++number) {
        const Result<Listing> slot = read_listing(store, SlotId::automatic(number).folder);
        if (!slot) return slot.error();
        highest.push_back(highest_number(slot->versions));
    }
    return Target{SlotId::automatic(static_cast<unsigned>(autosave_turn(highest)) + 1), std::ranges::max(highest)};
}

/// The folder must be on the disk of `slots/`. It is in `backups/` if it can be, where cloud sync doesn't see it.
Result<FileName> make_staging_folder(const Store& store, const std::string& name) {
    const FileName in_slots = store.path(Area::slots, name);
    const FileName in_backups = store.path(Area::backups, name);
    return make_folders(store.path(Area::slots), &store.disk)
        .and_then([&] { return store.disk.make_folder(in_slots); })
        .and_then([&]() -> Result<FileName> {
            if (!store.disk.rename(in_slots, in_backups)) return in_slots;
            // A disk that doesn't journal might keep this name after a power cut, beside the one that the commit gives.
            return store.disk.sync_folder(in_backups.parent()).transform([&] { return in_backups; });
        });
}

void remove_staging_folder(const Store& store, const std::string& name) {
    for (const Area area : {Area::slots, Area::backups}) {
        if (!platform::remove_tree(store.disk, store.path(area, name))) store.memory->abandon(name);
    }
}

/// A version that was removed or renamed may still lie in the folder, where sync goes by numbers alone.
std::uint64_t highest_number_left_in(const std::string& folder, const Moves& unfinished) {
    std::uint64_t highest = 0;
    for (const Move& move : unfinished) {
        if (move.folder == folder) highest = std::max(highest, VersionName::parse(move.version)->number);
    }
    return highest;
}

Result<Version> next_version(const Store& store, const Listing& slot, std::uint64_t floor, std::uint64_t time) {
    const Result<Moves> unfinished = read_moves(store);
    if (!unfinished) return unfinished.error();
    const std::uint64_t highest =
        std::max({floor, highest_number(slot.versions), highest_number_left_in(slot.id, *unfinished)});
    // Where there are no locks, another save may have come in since this one began.
    for (const Version& version : slot.versions) time = next_time(time, version.name.time, 1);
    const VersionName name = VersionName::of(highest + 1, time);
    if (!VersionName::parse(name.text)) {
        return Error(ErrorCode::damaged, "its versions' numbers are used up")
            .with_file(store.path(Area::slots, slot.id).text());
    }
    return Version{name, Area::slots, slot.id};
}

Status put_in_place(const Store& store, const FileName& staging, const Version& version) {
    return rename_version(store, staging, version).or_else([&](const Error& error) {
        const bool may_copy = error.code() == ErrorCode::busy || error.code() == ErrorCode::io;
        return may_copy ? copy_version(store, staging, version) : error;
    });
}

void remove_if_empty(FileSystem& disk, const FileName& folder) {
    const Result<std::vector<std::string>> names = disk.list(folder);
    if (names && names->empty()) static_cast<void>(disk.remove(folder));
}

Result<Version> commit(const Store& store, const FileName& staging, const Target& target, std::uint64_t time) {
    for (int attempt = 1;; ++attempt) {
        const Result<Listing> slot = read_listing(store, target.id.folder);
        if (!slot) return slot.error();
        Result<Version> version = next_version(store, *slot, target.floor, time);
        if (!version) return version;
        const Status placed = put_in_place(store, staging, *version);
        if (placed) return version;
        // An empty folder would bring a slot that was deleted from outside back, as damaged.
        if (!slot->has_folder) remove_if_empty(store.disk, store.path(Area::slots, slot->id));
        const bool lost_race = placed.error().code() == ErrorCode::already_exists;
        if (!lost_race || attempt == most_attempts) return placed.error();
    }
}

/// Without an id, it saves to the automatic slot whose turn it is.
///
/// Each save is a new folder, which is filled out of sight and then put into `slots/ID/`. That is the commit: the slot
/// is whichever version there has the highest number. Earlier ones then move to `backups/ID/`.
Result<Slot> save(const Store& store, const std::optional<SlotId>& id, SlotMetadata metadata,
                  const SlotChanges& changes, const Progress& progress) {
    if (!changes.status) return changes.status.error();
    if (id) {
        if (const Status named = content::check_folder_name(id->folder); !named) return named.error();
    }
    if (changes.base) store.memory->pin(changes.base);
    const Result<WriteLock> lock = lock_for_writing(store);
    if (!lock) return lock.error();
    const Result<Target> target = id ? Target{*id} : next_autosave(store);
    if (!target) return target.error();
    if (metadata.title.empty()) metadata.title = target->id.name;
    if (metadata.saved_at == std::chrono::system_clock::time_point())
        metadata.saved_at = std::chrono::system_clock::now();

    const std::string work_name = new_work_name();
    const core::ScopeExit clean_up([&] { remove_staging_folder(store, work_name); });
    const Result<FileName> staging = make_staging_folder(store, work_name);
    if (!staging) return staging.error();
    Result<Manifest> manifest = stage(store, *staging, target->id.folder, metadata, changes, progress);
    if (!manifest) return manifest.error();
    const Result<Version> version = time_for_save(store, metadata.saved_at).and_then([&](std::uint64_t time) {
        return commit(store, *staging, *target, time);
    });
    if (!version) return version.error();

    put_away_earlier_versions(store, target->id.folder);
    if (progress) progress(1);
    return slot_of(store, target->id.folder, *version, std::move(*manifest));
}

} // namespace
} // namespace cairn::detail::slots

namespace cairn {

Result<Slot> SaveSlots::save(const SlotId& id, const SlotContents& contents, const Progress& progress) const {
    return detail::slots::save(store(), id, contents.metadata, contents.changes_, progress);
}

Result<Slot> SaveSlots::autosave(const SlotContents& contents, const Progress& progress) const {
    return detail::slots::save(store(), std::nullopt, contents.metadata, contents.changes_, progress);
}

} // namespace cairn
