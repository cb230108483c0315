#pragma once

#include "edit/grid.hpp"
#include "edit/merger.hpp"

namespace cairn::edit {

/// Merges cells by their position. Conflicts come as areas, with markers around whole rows of a grid.
Obstacle merge_cells(Merger& merger, const Versions<Rows>& rows, Assembly& into);

} // namespace cairn::edit
