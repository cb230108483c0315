#pragma once

#include "stream/delta/script_writer.hpp"

namespace cairn::stream::delta {

/// Writes the steps that turn one valid stream into another, column by column.
void write_steps(Bytes base, Bytes result, ScriptWriter& out);

} // namespace cairn::stream::delta
