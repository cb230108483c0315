#pragma once

#include "diff/alignment.hpp"

namespace cairn::edit {

/// Some of a version's elements.
struct Selection {
    const Elements& elements;
    const std::vector<Position>& positions;
};

/// Matches elements that no label tells apart: first equal ones, then those that share a telling field, and last those
/// that stand in the same gap. The pairs are indices into the selections.
Pairs match_unlabelled(const Selection& before, const Selection& after);

} // namespace cairn::edit
