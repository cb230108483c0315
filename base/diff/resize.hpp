#pragma once

#include "diff/grid.hpp"

namespace cairn::edit {

/// Where the old cells of a resized grid went.
struct Placement {
    Offset offset{};
    /// Whether they would fit as well elsewhere, as those of a blank map do. They are then put at the top left.
    bool is_by_default = false;
};

/// It goes by the cells that differ from the background. Nothing if those didn't stay together, as after a row was put
/// into the middle, or if they fit in several places but not at the top left.
std::optional<Placement> find_placement(const Rows& before, const Rows& after);

/// Whether a neighbouring grid was resized in the same way, and its cells didn't stay at the top left.
bool has_shifted_layer(const Rows& before, const Rows& after);

} // namespace cairn::edit
