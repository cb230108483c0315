#pragma once

#include <cairn/detail/columns/column.hpp>

#include "stream/delta/alignment.hpp"

#include <optional>

// Which row of an earlier column each row of a later one stands for. One field with distinct values, such as an id,
// tells that for all the others: even for those in which every value has changed, or most values are the same.
namespace cairn::stream::delta {

/// For two columns of lists. Nothing if no field follows the rows, or if `known` does so as well. That may be null.
std::optional<Alignment> align_by_key(const detail::Column& before, const detail::Column& after,
                                      const Alignment* known);

/// From the rows of arrays or of strings to their elements or their bytes. `counts` has the u_int32 size of each row.
Alignment align_contents(const Alignment& rows, const Versions& counts);

/// From the rows of a union to those of each later branch. `new_codes` has the later code for each earlier one.
std::vector<Alignment> align_branches(const Alignment& rows, const Versions& codes,
                                      std::span<const std::optional<std::byte>> new_codes);

} // namespace cairn::stream::delta
