#pragma once

#include "backend/binary/partition.hpp"

namespace cairn::backend {

/// Whether neighbouring segments might deflate to clearly less than `size` as they are, without filters.
/// Filters hide what repeats only as whole values or from one run to the next. It looks at a small sample.
bool may_deflate_below(std::span<const Segment> segments, std::size_t size);

} // namespace cairn::backend
