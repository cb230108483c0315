#pragma once

#include "diff/alignment.hpp"

// How far an alignment can be trusted. A merge asks only about elements that the other side has touched.
namespace cairn::edit {

/// Whether the element at `origin`, which has a match, can only be that one.
bool is_beyond_doubt(const Alignment& alignment, std::size_t origin);

/// For elements that count as removed: those of the later version that may be them after all, edited or renamed.
/// Each pair is an origin and a position.
Pairs possible_survivors(const Alignment& alignment, std::span<const Position> origins);

/// Whether numbered elements were given one another's numbers, as by an editor that counts them afresh.
bool is_renumbered(const Alignment& alignment);

} // namespace cairn::edit
