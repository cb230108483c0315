#pragma once

#include "stream/delta/alignment.hpp"
#include "stream/delta/script_writer.hpp"

namespace cairn::stream::delta {

/// Writes the steps that turn one run of values into another. `offset` is where the earlier run lies in the base.
/// `rows` counts values, and is null unless other columns tell how they have moved.
void write_run(const Versions& versions, const Alignment* rows, std::size_t offset, ScriptWriter& out);

} // namespace cairn::stream::delta
