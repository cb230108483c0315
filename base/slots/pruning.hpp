#pragma once

#include "slots/store.hpp"

namespace cairn::detail::slots {

/// Moves a slot's earlier versions to `backups/`, and removes those that are too many. What fails is a notice, and is
/// left for the slot's next save. The caller holds the lock.
void put_away_earlier_versions(const Store& store, const std::string& id);

} // namespace cairn::detail::slots
