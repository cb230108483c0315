#include <cairn/backend.hpp>
#include <cairn/delta.hpp>
#include <cairn/frame.hpp>

#include "backend/binary/frame.hpp"
#include "backend/binary/frame_kinds.hpp"
#include "stream/format.hpp"

namespace cairn {
namespace {

Status write_as_file(std::string_view magic, View view, ByteSink& sink, const Limits& limits) {
    MemorySink frame;
    frame.bytes.resize(backend::head_bytes);
    if (Status written = BinaryBackend().write(view, frame, {.threads = 1, .limits = limits}); !written) return written;
    const std::uint64_t size = frame.bytes.size() - backend::head_bytes;
    if (size > UINT32_MAX) return stream::too_large(limits);
    detail::copy_bytes(frame.bytes.data(), bytes_of(magic));
    detail::store_count(&frame.bytes[magic.size()], size);
    return sink.write(frame.bytes);
}

Status write_delta(View before, View after, ByteSink& sink, const Limits& limits) {
    const Result<std::vector<std::byte>> delta = make_delta(before, after, limits);
    return delta ? sink.write(*delta) : delta.error();
}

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
    return write_as_file(backend::compressed_frame_magic, view, sink, limits);
}

Status DeltaSender::send(View message, ByteSink& sink) {
    // After a failure or an exception, nobody knows what the readers have.
    const std::optional<Block> before = std::exchange(last_, std::nullopt);
    detail::Buffer storage;
    const Result<View> prepared = stream::prepare_for_file(message, limits_, storage);
    if (!prepared) return prepared.error();
    Block copy(*prepared);
    Status sent = before ? write_delta(before->view(), copy.view(), sink, limits_)
                         : write_as_file(backend::key_frame_magic, copy.view(), sink, limits_);
    if (sent) last_ = std::move(copy);
    return sent;
}

Status DeltaSender::send_last(ByteSink& sink) const {
    return last_ ? write_as_file(backend::key_frame_magic, last_->view(), sink, limits_) : Status();
}

} // namespace cairn
