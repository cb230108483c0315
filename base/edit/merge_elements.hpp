#pragma once

#include "edit/merger.hpp"

namespace cairn::edit {

/// Merges children that are matched by their ids, their keys or their data.
Obstacle merge_elements(Merger& merger, const Versions<Stretch>& children, Assembly& into);
/// The same for the records of one group.
void merge_groups(Merger& merger, const Versions<Stretch>& groups, Assembly& into);

} // namespace cairn::edit
