#pragma once

#include <cairn/block.hpp>

#include "stream/types.hpp"

// Converts a stream between the layouts of the formats. The data stays the same.
namespace cairn::stream {

// These return what they were given if it is laid out so already, and otherwise bytes in `storage`, which is empty.

/// With the columns of format 1, which may be far larger.
Result<Bytes> in_format_1(Bytes stream, const Limits& limits, detail::Buffer& storage,
                          std::pmr::memory_resource* scratch);
/// With the columns that format 2 chooses. A value that would then pass `ceiling`, or grow many times over, stays as it
/// is.
Value in_format_2(const Value& value, std::uint64_t ceiling, detail::Buffer& storage,
                  std::pmr::memory_resource* scratch);

/// Whether it has a dictionary or a union.
bool needs_format_2(Bytes stream);
/// Whether release 1.0.0 could have written it, or it has the columns of format 1 where format 2 would have others.
bool is_meant_for_format_1(View view);

/// Fails unless this release writes that format.
Status check_format_version(int version);

/// Checks the limits, and gives the stream as a file of `options.format_version` holds it.
Result<View> prepare_for_file(View view, const SaveOptions& options, detail::Buffer& storage);
/// Gives a notice if the stream is written in format 1, but has pointers that only later releases read.
void note_references(View view, const SaveOptions& options);

} // namespace cairn::stream
