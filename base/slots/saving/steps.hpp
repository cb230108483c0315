#pragma once

#include "slots/store.hpp"
#include "slots/versions/manifest.hpp"

// The steps of a save, in order.
namespace cairn::detail::slots {

/// Fills the empty `folder` with a whole version, durably. Errors name the files as they would lie in the slot `id`.
Result<Manifest> stage(const Store& store, const FileName& folder, const std::string& id, const SlotMetadata& metadata,
                       const SlotChanges& changes, const Progress& progress);

/// The time for a new version's name, which is later than that of any version in any slot. The caller holds the lock.
Result<std::uint64_t> time_for_save(const Store& store, std::chrono::system_clock::time_point saved_at);

/// Moves a slot's earlier versions to `backups/`, and removes those that are too many. What fails is a notice, and is
/// left for the slot's next save. The caller holds the lock.
void put_away_earlier_versions(const Store& store, const std::string& id);

} // namespace cairn::detail::slots
