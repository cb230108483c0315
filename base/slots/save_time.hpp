#pragma once

#include "slots/store.hpp"

namespace cairn::detail::slots {

/// The time for a new version's name, which is later than that of any version in any slot. The caller holds the lock.
Result<std::uint64_t> time_for_save(const Store& store, std::chrono::system_clock::time_point saved_at);

} // namespace cairn::detail::slots
