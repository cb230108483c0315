#pragma once

#include "stream/types.hpp"

namespace cairn::stream {

/// Whether two values hold the same data, however their arrays are laid out. Floats are compared by their bits.
bool have_same_data(const Value& a, const Value& b);

} // namespace cairn::stream
