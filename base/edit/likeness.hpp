#pragma once

#include "edit/elements.hpp"

namespace cairn::edit {

/// From 0 to 1: how much of their data two elements share. Each field counts the same, and long arrays are sampled.
double likeness(const Elements& a, std::size_t a_index, const Elements& b, std::size_t b_index);

/// How many fields would have to be edited to turn one element into the other. A bare value counts as one.
std::size_t edit_count(const Elements& a, std::size_t a_index, const Elements& b, std::size_t b_index);

} // namespace cairn::edit
