#pragma once

#include "document/nodes.hpp"

namespace cairn::edit {

/// The list with the `$cells` that turn one stored array into the other. Nothing unless both are grids of one shape,
/// declared or as rows of numbers, and most of the cells are the same.
std::optional<Node> grid_patch(const Node& before, const Node& after);

} // namespace cairn::edit
