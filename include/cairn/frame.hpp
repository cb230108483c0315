#pragma once

#include <cairn/block.hpp>
#include <cairn/byte_stream.hpp>

#include <deque>

namespace cairn {

/// Writes a stream with its length and checksum, uncompressed: the unit on a socket.
CAIRN_API Result<void> write_frame(View view, ByteSink& sink, const Limits& limits = {});

/// Cuts frames out of bytes that arrive in pieces of any size. Memory follows the bytes that came, not the length
/// that a frame claims. For strangers, lower `limits.stream_bytes`.
class CAIRN_API FrameReader {
public:
    explicit FrameReader(const Limits& limits = {}, std::pmr::memory_resource* memory = nullptr);

    /// After an error or an exception the next frame can't be found, so every later call fails too. Frames that were
    /// complete before it can still be taken.
    Result<void> feed(Bytes piece);
    /// The oldest complete frame that wasn't taken yet.
    std::optional<Block> next();
    /// Call it when the connection ends. Fails if that was in the middle of a frame.
    Result<void> finish() const;

private:
    Result<void> take(Bytes& piece);

    LoadOptions options_;
    detail::Buffer partial_;
    std::deque<Block> complete_;
    Result<void> status_;
    bool is_feeding_ = false; ///< It stays set if an exception leaves `feed`.
};

} // namespace cairn
