#pragma once

#include "stream/columns/cells.hpp"

namespace cairn::matching {

inline constexpr std::size_t unmatched = SIZE_MAX;

/// For each new record, the position of the old one whose place in the text it takes. This places layout and
/// comments, and never a value. `known` has an entry for each new record, and those that aren't `unmatched` stay.
std::vector<std::size_t> match_records(const stream::Cells& old, const stream::Cells& now,
                                       std::vector<std::size_t> known);

} // namespace cairn::matching
