#include <cairn/backend.hpp>
#include <cairn/delta.hpp>
#include <cairn/frame.hpp>

#include "backend/binary/frame.hpp"
#include "backend/binary/frame_kinds.hpp"
#include "stream/format.hpp"

namespace cairn {
namespace {

using FrameBytes = Result<std::vector<std::byte>>;

FrameBytes compressed_frame(std::string_view magic, View view, const Limits& limits) {
    MemorySink frame;
    frame.bytes.resize(backend::head_bytes);
    const Status written = BinaryBackend().write(view, frame, {.threads = 1, .limits = limits});
    if (!written) return written.error();
    const std::uint64_t size = frame.bytes.size() - backend::head_bytes;
    if (size > UINT32_MAX) return stream::too_large(limits);
    detail::copy_bytes(frame.bytes.data(), bytes_of(magic));
    detail::store_count(&frame.bytes[magic.size()], size);
    return std::move(frame.bytes);
}

Status write_to(ByteSink& sink, const FrameBytes& frame) { return frame ? sink.write(*frame) : frame.error(); }

} // namespace

Status write_frame(View view, ByteSink& sink, const Limits& limits) {
    detail::Buffer storage;
    const Result<View> prepared = stream::prepare_for_file(view, limits, storage);
    if (!prepared) return prepared.error();
    const backend::Frame frame(prepared->bytes());
    for (const Bytes part : frame.parts()) {
        if (part.empty()) continue;
        if (Status written = sink.write(part); !written) return written;
    }
    return {};
}

Status write_compressed_frame(View view, ByteSink& sink, const Limits& limits) {
    return write_to(sink, compressed_frame(backend::compressed_frame_magic, view, limits));
}

FrameBytes DeltaSender::key_frame(View message) {
    FrameBytes whole = compressed_frame(backend::key_frame_magic, message, limits_);
    if (whole) key_frame_bytes_ = whole->size();
    return whole;
}

/// A file's filters serve new data better than a delta does, as when a level changes.
FrameBytes DeltaSender::delta_or_key_frame(View before, View after) {
    constexpr std::size_t little = 256;
    FrameBytes delta = make_delta(before, after, limits_);
    const std::size_t likely_whole = std::min(after.bytes().size() / 4, key_frame_bytes_);
    if (!delta || delta->size() <= std::max(likely_whole, little)) return delta;
    FrameBytes whole = key_frame(after);
    return whole && whole->size() >= delta->size() ? std::move(delta) : std::move(whole);
}

Status DeltaSender::send(View message, ByteSink& sink) {
    // After a failure or an exception, nobody knows what the readers have.
    const std::optional<Block> before = std::exchange(last_, std::nullopt);
    detail::Buffer storage;
    const Result<View> prepared = stream::prepare_for_file(message, limits_, storage);
    if (!prepared) return prepared.error();
    Block copy(*prepared);
    Status sent = write_to(sink, before ? delta_or_key_frame(before->view(), copy.view()) : key_frame(copy.view()));
    if (sent) last_ = std::move(copy);
    return sent;
}

Status DeltaSender::send_last(ByteSink& sink) const {
    return last_ ? write_to(sink, compressed_frame(backend::key_frame_magic, last_->view(), limits_)) : Status();
}

} // namespace cairn
