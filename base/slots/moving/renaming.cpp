#include <cairn/slots.hpp>

#include "platform/files.hpp"
#include "slots/moving/moves.hpp"
#include "slots/moving/relocation.hpp"
#include "slots/saving/lock.hpp"
#include "slots/versions/catalog.hpp"
#include "slots/versions/version_folder.hpp"

namespace cairn::detail::slots {
namespace {

/// Gives all versions of `slot` to `owner`, or removes them if that is empty.
void reassign(Moves& moves, const Listing& slot, const std::string& owner) {
    // A version that was copied to another disk and is held open lies there twice, of which the listing has one.
    // An unfinished rename may have left either copy behind.
    for (Move& move : moves) {
        if (move.owner == slot.id) move.owner = owner;
    }
    for (const Version& version : slot.versions) {
        if (version.folder != slot.id && find_move(moves, slot.id, version.name.text) == nullptr)
            moves.push_back({slot.id, version.name.text, owner, version.title});
        std::erase_if(moves, [&](const Move& move) {
            return move.folder == version.folder && move.version == version.name.text;
        });
        moves.push_back({version.folder, version.name.text, owner, version.title});
    }
}

Status commit(const Store& store, const Moves& moves) {
    Status written = write_moves(store, moves);
    if (written) finish_moves(store);
    return written;
}

/// A player who removes a slot to make room must not need room for the journal. The oldest version goes first, so
/// after a failure the slot may have fewer backups, but never goes back to one.
Status remove_without_journal(const Store& store, const Listing& slot) {
    for (std::size_t index = slot.versions.size(); index > 0; --index) {
        const Version& version = slot.versions[index - 1];
        for (const Area area : {Area::backups, Area::slots}) {
            if (Status gone = discard(store, store.path(area, version.folder) / version.name.text); !gone) return gone;
        }
    }
    remove_vacant_folders(store, slot.id);
    return {};
}

Result<SlotId> rename(const Store& store, const SlotId& id, std::string_view name) {
    const Result<WriteLock> lock = lock_for_writing(store);
    if (!lock) return lock.error();
    Result<Listing> slot = read_listing(store, id.folder);
    if (!slot) return slot.error();
    if (!slot->has_current()) return store.no_such_slot(id);
    // The title goes into the manifest, so one that can't be read can't be renamed.
    const VersionFolder current(store, slot->id, slot->versions.front());
    if (const auto manifest = current.read_manifest(store.disk, store.options.limits); !manifest)
        return manifest.error();
    slot->versions.front().title = std::string(name);

    const SlotId renamed = SlotId::named(name);
    const Result<Listing> taken = renamed == id ? Listing() : read_listing(store, renamed.folder);
    if (!taken) return taken.error();
    if (taken->exists()) {
        return Error(ErrorCode::already_exists, "there already is a slot " + core::quoted(name))
            .with_file(store.folder.text());
    }
    Result<Moves> moves = read_moves(store);
    if (!moves) return moves.error();
    // What a deleted slot of that name left must not pass for this one's backups.
    reassign(*moves, *taken, {});
    reassign(*moves, *slot, renamed.folder);
    if (const Status committed = commit(store, *moves); !committed) return committed.error();
    return renamed;
}

Status remove(const Store& store, const SlotId& id) {
    const auto read_existing = [&] {
        return read_listing(store, id.folder).and_then([&](Listing slot) -> Result<Listing> {
            if (slot.versions.empty()) return store.no_such_slot(id);
            return slot;
        });
    };
    // Locking makes folders, which a call for no slot shouldn't.
    const Result<WriteLock> lock =
        read_existing().and_then([&](const Listing& /*slot*/) { return lock_for_writing(store); });
    if (!lock) return lock.error();
    const Result<Listing> slot = read_existing();
    if (!slot) return slot.error();
    Result<Moves> moves = read_moves(store);
    if (!moves) return moves.error();
    reassign(*moves, *slot, {});
    return platform::retry_after_io_error([&] { return commit(store, *moves); }).or_else([&](const Error& error) {
        return error.code() == ErrorCode::io ? remove_without_journal(store, *slot) : error;
    });
}

} // namespace
} // namespace cairn::detail::slots

namespace cairn {

Result<SlotId> SaveSlots::rename(const SlotId& id, std::string_view name) const {
    return detail::slots::rename(store(), id, name);
}

Status SaveSlots::remove(const SlotId& id) const { return detail::slots::remove(store(), id); }

} // namespace cairn
