#pragma once

#include "edit/item.hpp"
#include "edit/versions.hpp"

namespace cairn::edit {

/// `keys` are the key records, in the base, of groups that both sides took out of their list. Returns the first that a
/// side has in another list, unless both have it in the same one. A group has no record of its own to mark as moved.
std::optional<Item> find_disputed_group(std::span<const Item> keys, const Versions<Item>& roots);

} // namespace cairn::edit
