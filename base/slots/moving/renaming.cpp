#include <cairn/slots.hpp>

#include "platform/files.hpp"
#include "slots/moving/moves.hpp"
#include "slots/moving/relocation.hpp"
#include "slots/saving/lock.hpp"
#include "slots/saving/spares.hpp"
#include "slots/versions/catalog.hpp"
#include "slots/versions/history.hpp"
#include "slots/versions/memory.hpp"
#include "slots/versions/play.hpp"

namespace cairn::detail::slots {
namespace {

/// The versions that a rename or a removal takes along, latest first: a rival's own, or else all.
Result<std::vector<std::size_t>> versions_to_move(const Store& store, const History& slot, const SlotId& id) {
    const std::vector<std::size_t> versions = slot.versions_for(id);
    if (versions.empty()) return store.no_such_slot(id);
    if (id.rival.empty() || slot.lineage().heads().size() == 1) return slot.versions_for({});
    return slot.lineage().own_line_of(versions.front());
}

/// By a version's name.
using Destinations = std::map<std::string, Destination>;

Destinations all_to(const std::string& owner, const History& slot, const std::vector<std::size_t>& versions) {
    Destinations destinations;
    for (const std::size_t index : versions)
        destinations[slot.version(index).name.text] = {owner, slot.version(index).title};
    return destinations;
}

void reassign(Moves& moves, const Listing& slot, const Destinations& destinations) {
    for (auto& [origin, destination] : moves) {
        const auto found = destinations.find(origin.version);
        if (destination.owner == slot.id && found != destinations.end()) destination = found->second;
    }
    for (const Version& version : slot.versions) {
        const auto found = destinations.find(version.name.text);
        if (found != destinations.end()) moves[{version.folder, version.name.text}] = found->second;
    }
}

/// A play that goes on from one of these versions does so in their new slot, and no later save in the old one
/// counts them as its ancestors.
void follow_move(Play& play, const std::string& id, const Destinations& destinations) {
    std::vector<std::string> line = play.followed(id);
    const auto moved = line.empty() ? destinations.end() : destinations.find(line.front());
    if (moved == destinations.end()) return;
    play.follow(id, {});
    if (!moved->second.owner.empty()) play.follow(moved->second.owner, std::move(line));
}

Status commit(const Store& store, const Moves& moves) {
    Status written = write_moves(store, moves);
    if (written) finish_moves(store);
    return written;
}

/// A player who removes a slot to make room must not need room for the journal. The oldest version goes first, so
/// after a failure the slot may have fewer backups, but never goes back to one.
Status remove_without_journal(const Store& store, const History& slot, const std::vector<std::size_t>& versions) {
    for (std::size_t left = versions.size(); left > 0; --left) {
        const Version& version = slot.version(versions[left - 1]);
        for (const Area area : {Area::backups, Area::slots}) {
            if (Status gone = discard_at_any_cost(store, {version.name, area, version.folder}); !gone) return gone;
        }
    }
    remove_vacant_folders(store, slot.listing().id);
    return {};
}

Status check_can_be_renamed(const Store& store, const History& slot, std::size_t head) {
    // The title goes into the manifest.
    if (const Result<Manifest> manifest = slot.manifest(head); !manifest) return manifest.error();
    if (store.was_saved_here(slot.version(head).name.text)) return {};
    // The files that sync has yet to deliver would go to the old folder, and neither half would load.
    return slot.health(head);
}

Result<SlotId> rename(const Store& store, const SlotId& id, std::string_view name) {
    const Result<WriteLock> lock = lock_for_writing(store);
    if (!lock) return lock.error();
    const Result<History> slot = History::read(store, id.folder);
    if (!slot) return slot.error();
    if (!slot->listing().exists()) return store.no_such_slot(id);
    const Result<std::vector<std::size_t>> versions = versions_to_move(store, *slot, id);
    if (!versions) return versions.error();

    const SlotId renamed = SlotId::named(name);
    Destinations destinations = all_to(renamed.folder, *slot, *versions);
    for (const std::size_t index : *versions) {
        if (!slot->lineage().is_head(index)) continue;
        if (const Status fit = check_can_be_renamed(store, *slot, index); !fit) return fit.error();
        destinations[slot->version(index).name.text].title = std::string(name);
    }

    const Result<Listing> taken = renamed == id ? Listing() : read_listing(store, renamed.folder);
    if (!taken) return taken.error();
    if (taken->exists()) return store.slot_exists(renamed);
    Result<Moves> moves = read_moves(store);
    if (!moves) return moves.error();
    // What a deleted slot of that name left must not pass for this one's backups.
    Destinations leftovers;
    for (const Version& version : taken->versions) leftovers[version.name.text] = {};
    reassign(*moves, *taken, leftovers);
    reassign(*moves, slot->listing(), destinations);
    if (const Status committed = commit(store, *moves); !committed) return committed.error();
    follow_move(*store.memory->play(), id.folder, destinations);
    return renamed;
}

Status remove(const Store& store, const SlotId& id) {
    // Locking makes folders, which a call for no slot shouldn't.
    const Result<WriteLock> lock = read_listing(store, id.folder).and_then([&](const Listing& slot) {
        return slot.versions.empty() ? store.no_such_slot(id) : lock_for_writing(store);
    });
    if (!lock) return lock.error();
    const Result<History> slot = History::read(store, id.folder);
    if (!slot) return slot.error();
    const Result<std::vector<std::size_t>> versions = versions_to_move(store, *slot, id);
    if (!versions) return versions.error();
    Result<Moves> moves = read_moves(store);
    if (!moves) return moves.error();

    const Destinations destinations = all_to({}, *slot, *versions);
    reassign(*moves, slot->listing(), destinations);
    Status removed =
        platform::retry_after_io_error([&] { return commit(store, *moves); }).or_else([&](const Error& error) {
            return error.code() == ErrorCode::io ? remove_without_journal(store, *slot, *versions) : error;
        });
    if (!removed) return removed;
    follow_move(*store.memory->play(), id.folder, destinations);
    remove_needless_spares(store);
    return {};
}

} // namespace

} // namespace cairn::detail::slots

namespace cairn {

Result<SlotId> SaveSlots::rename(const SlotId& id, std::string_view name) const {
    return detail::slots::rename(store(), id, name);
}

Status SaveSlots::remove(const SlotId& id) const { return detail::slots::remove(store(), id); }

} // namespace cairn
