#pragma once

#include "diff/elements.hpp"

namespace cairn::edit {

/// From 0 to 1: how much of their data two elements share. Each field counts the same, and long arrays are sampled.
double likeness(const Elements& a, std::size_t a_index, const Elements& b, std::size_t b_index);

/// How many fields would have to be edited to turn one element into another that differs. A bare value counts as one.
std::size_t edits_between(const Elements& a, std::size_t a_index, const Elements& b, std::size_t b_index);

} // namespace cairn::edit
