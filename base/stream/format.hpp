#pragma once

#include <cairn/block.hpp>

#include "stream/types.hpp"

// Converts a stream between the layouts of the formats. The data stays the same.
namespace cairn::stream {

/// The value with the columns that format 2 chooses. That is `value` itself, or else lies in `storage`, which is empty.
/// A value that would pass `ceiling`, or grow many times over, stays as it is.
Value in_format_2(const Value& value, std::uint64_t ceiling, detail::Buffer& storage,
                  std::pmr::memory_resource* scratch);

/// Whether it has a dictionary or a union.
bool needs_format_2(Bytes stream);

/// What `View::checksum` gives: that of the stream with the columns of format 1, of which equal data has only one.
std::uint32_t canonical_checksum(Bytes stream);

/// The stream as a file would hold it, whatever the limits. That may lie in `storage`, which is empty.
Bytes usual_layout(View view, detail::Buffer& storage);

/// Checks the limits, and gives the stream as a file holds it. That may lie in `storage`, which is empty.
Result<View> prepare_for_file(View view, const Limits& limits, detail::Buffer& storage);

} // namespace cairn::stream
