#pragma once

#include <cairn/byte_stream.hpp>
#include <cairn/file_name.hpp>
#include <cairn/salvaged.hpp>

namespace cairn {

/// Reads what can still be trusted in a damaged binary or XML file, and lists the rest. It never writes. It fails if
/// nothing can be rescued, and for every reason of `load` other than damage.
///
/// Data that `options.backend` recognises is only loaded, as Cairn can't see into it. Comments are not kept.
/// A salvage is far slower than a load, and takes several times the stream's size in memory.
CAIRN_API Result<Salvaged> salvage(const FileName& file, const LoadOptions& options = {},
                                   LostValues lost_values = LostValues::end_array);
CAIRN_API Result<Salvaged> salvage(ByteSource& source, const LoadOptions& options = {},
                                   LostValues lost_values = LostValues::end_array);

} // namespace cairn
