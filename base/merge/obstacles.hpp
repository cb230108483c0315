#pragma once

#include "merge/merger.hpp"

// When the children of a list or an array that both sides changed can't safely be merged one by one.
namespace cairn::edit {

/// The sides differ in `$type`, `$version` or an identity field, or the list has shared objects that were renumbered.
Obstacle obstacle_in_fields(const Versions<RecordRef>& records);

/// One side changed a width that the list holds, and the other added a grid that has the old one.
Obstacle obstacle_in_widths(const Versions<RecordRef>& lists, std::span<const GridWidth> widths);

/// Whether both sides added or removed numbers that, like ids, tell by themselves which is which.
bool are_sets_of_numbers(const Versions<Cells>& numbers);
/// Whether there is memory enough to align them one by one.
bool can_align(const Versions<Cells>& numbers, const Limits& limits);

} // namespace cairn::edit
