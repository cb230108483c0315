#pragma once

#include "diff/grid.hpp"

namespace cairn::edit {

/// Where the old cells of a resized grid seem to have gone, for wording a diff. It goes by the cells that differ from
/// the background, and gives the top left where those show nothing else clearly.
Offset find_placement(const Rows& before, const Rows& after);

} // namespace cairn::edit
