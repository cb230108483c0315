#pragma once

#include "slots/store.hpp"

namespace cairn::detail::slots {

/// Keeps other writers out while it lives. It is null where the file system has no locks.
using WriteLock = std::unique_ptr<FolderLock>;

/// Waits for its turn, and then finishes or clears away what earlier writers left.
Result<WriteLock> lock_for_writing(const Store& store);

} // namespace cairn::detail::slots
