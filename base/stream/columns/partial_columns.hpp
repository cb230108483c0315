#pragma once

#include "stream/salvage/stream_salvager.hpp"

namespace cairn::stream {

/// Tells the salvager's writer of each element of an array that has holes, or that breaks the format.
/// False, with nothing told, if not even its count and its kind are known.
bool salvage_array(StreamSalvager& salvager, std::string_view id, const Child& array);

} // namespace cairn::stream
