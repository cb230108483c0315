#pragma once

#include "slots/store.hpp"

// Listing and loading, as `SaveSlots` describes them. Nothing here takes the lock.
namespace cairn::detail::slots {

Result<std::vector<SlotInfo>> list(const Store& store);
Result<std::vector<SlotInfo>> versions(const Store& store, const SlotId& id);

Result<Slot> load_current(const Store& store, const SlotId& id, const Progress& progress);
Result<Slot> load_version(const Store& store, const SlotInfo& version, const Progress& progress);
Result<Slot> load_or_backup(const Store& store, const SlotId& id, const Progress& progress);
Result<Slot> load_newest(const Store& store, const Progress& progress);

/// Gives a notice if sync brought a later version than the slot's current one, unless that is the one that was loaded.
void report_rival(const Store& store, const Listing& slot, const std::string& loaded);

/// The index in `slot` of a version that `list` or `versions` gave.
Result<std::size_t> index_of(const Store& store, const Listing& slot, const SlotInfo& version);

} // namespace cairn::detail::slots
