#pragma once

#include "slots/store.hpp"

// Renaming and removing slots, as `SaveSlots` describes them.
namespace cairn::detail::slots {

Result<SlotId> rename(const Store& store, const SlotId& id, std::string_view name);
Status remove(const Store& store, const SlotId& id);

} // namespace cairn::detail::slots
