#pragma once

#include <cairn/block.hpp>
#include <cairn/byte_stream.hpp>

#include <deque>

// Streams on a connection. A frame is one message with its length and its checksum. One `FrameReader` takes all kinds.
namespace cairn {

/// Writes a frame without compression, which is the quickest.
CAIRN_API Result<void> write_frame(View view, ByteSink& sink, const Limits& limits = {});

/// Writes a frame that is about as small as a saved file. It starts no thread.
CAIRN_API Result<void> write_compressed_frame(View view, ByteSink& sink, const Limits& limits = {});

/// Sends a series of similar messages, each as a delta from the one before it. It keeps a copy of the last.
/// They must all reach the reader, in order. Other frames may lie between them, but not those of another `DeltaSender`.
class CAIRN_API DeltaSender {
public:
    explicit DeltaSender(const Limits& limits = {}) : limits_(limits) {}

    /// The first message goes whole and compressed. So does the first after a failure. Where a delta is large, the
    /// message is compressed too, and the smaller of the two is sent.
    Result<void> send(View message, ByteSink& sink);
    /// Sends the last message again, whole, to a reader that joins late. That one then gets what `send` writes, as the
    /// others do. It writes nothing where the next message will go whole anyway.
    Result<void> send_last(ByteSink& sink) const;

private:
    Result<std::vector<std::byte>> key_frame(View message);
    Result<std::vector<std::byte>> delta_or_key_frame(View before, View after);

    Limits limits_;
    std::optional<Block> last_;
    /// Of the last message that was compressed whole.
    std::size_t key_frame_bytes_ = 0;
};

/// Cuts frames out of bytes that arrive in pieces of any size. Its memory follows the bytes that came, not the length
/// that a frame claims, beside one expanded message and the last of a `DeltaSender`. For strangers, lower
/// `limits.stream_bytes`.
class CAIRN_API FrameReader {
public:
    explicit FrameReader(const Limits& limits = {}, std::pmr::memory_resource* memory = nullptr);

    /// After an error or an exception the next frame can't be found, so every later call fails too. Frames that were
    /// complete before it can still be taken.
    Result<void> feed(Bytes piece);
    /// The oldest complete frame that wasn't taken yet. A compressed frame or a delta that came while another waited is
    /// expanded only now. If that fails, there are no more frames, and `feed` and `finish` give the error.
    std::optional<Block> next();
    /// Call it when the connection has ended and all frames are taken. Fails if that was in the middle of a frame.
    Result<void> finish() const;

private:
    Result<void> take(Bytes& piece);
    Result<Block> open(detail::Buffer frame);

    LoadOptions options_;
    detail::Buffer partial_;
    std::deque<Block> complete_;
    /// Whole frames that follow those, still as they came.
    std::deque<detail::Buffer> unopened_;
    /// What the next delta applies to.
    std::optional<Block> base_;
    Result<void> status_;
    /// These stay set if an exception leaves `feed` or `next`.
    bool is_feeding_ = false;
    bool is_opening_ = false;
};

} // namespace cairn
