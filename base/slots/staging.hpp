#pragma once

#include "slots/manifest.hpp"
#include "slots/store.hpp"

namespace cairn::detail::slots {

/// Fills the empty `folder` with a whole version, durably. Errors name the files as they would lie in the slot `id`.
Result<Manifest> stage(const Store& store, const FileName& folder, const std::string& id, const SlotMetadata& metadata,
                       const SlotChanges& changes, const Progress& progress);

} // namespace cairn::detail::slots
