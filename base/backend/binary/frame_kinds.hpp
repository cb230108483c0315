#pragma once

#include "stream/delta/format.hpp"

// The frames that only a connection has. Each starts as a delta does: with its magic, and the size of the rest.
namespace cairn::backend {

/// A binary file follows the head.
inline constexpr std::string_view compressed_frame_magic = "CAIRN\2Z";
/// The same, and the next delta applies to its stream.
inline constexpr std::string_view key_frame_magic = "CAIRN\2K";

using stream::delta::head_bytes;

/// Such a frame may stand for far more than its own size.
inline bool is_delta_or_compressed(Bytes start) {
    const std::string_view text = text_of(start);
    return text.starts_with(compressed_frame_magic) || text.starts_with(key_frame_magic) ||
           text.starts_with(stream::delta::magic);
}

} // namespace cairn::backend
