#pragma once

#include "slots/store.hpp"

namespace cairn::detail::slots {

/// Without an id, it saves to the automatic slot whose turn it is.
///
/// Each save is a new folder, which is filled out of sight and then put into `slots/ID/`. That is the commit: the slot
/// is whichever version there has the highest number. Earlier ones then move to `backups/ID/`.
Result<Slot> save(const Store& store, const std::optional<SlotId>& id, SlotMetadata metadata,
                  const SlotChanges& changes, const Progress& progress);

} // namespace cairn::detail::slots
