#pragma once

#include "slots/saving/chain.hpp"
#include "slots/saving/saving.hpp"
#include "slots/versions/history.hpp"
#include "slots/versions/play.hpp"

// The steps of a save, in order. The caller holds the lock.
namespace cairn::detail::slots {

/// Gives a new version of `slot` its `ancestors` and its `rivals`. It replaces the save that `id.rival` stands for, or
/// else the one that `play` follows. Failing that, it replaces the latest in the play's timeline, unless that has a
/// rival there which it didn't leave standing itself.
void choose_ancestors(const Store& store, const History& slot, const SlotId& id, const Play& play, Manifest& manifest);

/// The `known` of a new version.
std::vector<NameHash> known_versions(const Store& store, const Play& play);

/// Fills the empty `folder` with a whole version, durably, and lists its files in `manifest`. Errors name the files as
/// they would lie in the slot `id`.
Status stage(const Store& store, const FileName& folder, const std::string& id, const Chain::Step& step,
             Manifest& manifest, const Progress& progress);

/// The time for a new version's name, which is later than that of any version in any slot.
Result<std::uint64_t> time_for_save(const Store& store, std::chrono::system_clock::time_point saved_at);

struct Target {
    SlotId id;
    /// The new version's number is above this, and above those in its slot.
    std::uint64_t floor = 0;
    SaveKind kind = SaveKind::save;
};

/// Names the version that lies in `staging`, and puts it into its slot.
Result<Version> commit(const Store& store, const FileName& staging, const Target& target, const Manifest& manifest);

/// Moves the ancestors of `saved` to `backups/`, and removes those that are too many. What fails is a notice, and is
/// left for the slot's next save.
void put_away_ancestors(const Store& store, const Version& saved);

} // namespace cairn::detail::slots
