#pragma once

#include "edit/merger.hpp"

// When the children of a list or an array that both sides changed can't safely be merged one by one.
namespace cairn::edit {

/// Its type, or a field that says what it is, isn't the same on both sides.
Obstacle obstacle_in_fields(const Versions<Item>& records, bool may_guess);

/// One side changed a width that the list holds, and the other added a grid that has the old one.
Obstacle obstacle_in_widths(const Versions<Item>& lists, std::span<const GridWidth> widths);

/// Whether both sides added or removed numbers that, like ids, tell by themselves which is which.
bool are_sets_of_numbers(const Versions<Cells>& numbers);
/// Whether numbers that changed in length have a likeliest alignment.
bool can_guess_numbers(const Versions<Cells>& numbers, const Limits& limits);

} // namespace cairn::edit
