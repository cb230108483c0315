#pragma once

#include "slots/store.hpp"

namespace cairn::detail::slots {

/// Brings the folders in line with the journal, as far as it can. What fails is a notice, and stays in the journal.
/// The caller holds the lock.
void finish_moves(const Store& store);

/// Removes the two folders of this name, unless they hold a version or somebody's work.
void remove_vacant_folders(const Store& store, const std::string& folder);

} // namespace cairn::detail::slots
