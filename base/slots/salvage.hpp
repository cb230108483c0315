#pragma once

#include "slots/store.hpp"

namespace cairn::detail::slots {

Result<SalvagedSlot> salvage(const Store& store, const SlotInfo& version);

} // namespace cairn::detail::slots
