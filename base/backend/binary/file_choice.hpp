#pragma once

#include <cairn/byte_stream.hpp>
#include <cairn/options.hpp>

// Writes a valid stream as a gzip file. The options have been checked.
namespace cairn::backend {

/// The stream may be classic.
Status write_as_frame(Bytes stream, ByteSink& sink, const SaveOptions& options);

/// Packs a canonical stream if it is large, so that its parts can be salvaged, or if that makes it smaller.
Status write_as_frame_or_packed(Bytes stream, ByteSink& sink, const SaveOptions& options);

} // namespace cairn::backend
