#include "backend/binary/file_choice.hpp"

#include "backend/binary/deflate_estimate.hpp"
#include "backend/binary/frame.hpp"
#include "backend/binary/gzip.hpp"
#include "backend/binary/packed_writer.hpp"

namespace cairn::backend {
namespace {

class BufferSink final : public ByteSink {
public:
    explicit BufferSink(std::pmr::memory_resource* memory) : buffer_(memory) {}

    Status write(Bytes more) override {
        buffer_.append(more);
        return {};
    }
    [[nodiscard]] Bytes bytes() const { return buffer_.bytes(); }

private:
    detail::Buffer buffer_;
};

/// A small stream may not repay the parts' headers, or the repeats that they cut through. Only trying tells.
Status write_smaller(Bytes stream, const Partition& partition, ByteSink& sink, const SaveOptions& options) {
    constexpr std::size_t largest_always_tried = std::size_t{64} << 10U;
    BufferSink packed(options.memory);
    if (Status written = write_packed(stream, partition, packed, options); !written) return written;
    if (stream.size() > largest_always_tried && !may_deflate_below(partition.segments(), packed.bytes().size()))
        return sink.write(packed.bytes());
    BufferSink plain(options.memory);
    if (Status written = write_as_frame(stream, plain, options); !written) return written;
    return sink.write((packed.bytes().size() < plain.bytes().size() ? packed : plain).bytes());
}

} // namespace

Status write_as_frame(Bytes stream, ByteSink& sink, const SaveOptions& options) {
    return write_gzip(Frame(stream).parts(), level_for(options.level, {stream.size()}, stream.size()), sink, options);
}

Status write_as_frame_or_packed(Bytes stream, ByteSink& sink, const SaveOptions& options) {
    const bool is_large = stream.size() > usual_part_range;
    if (!is_large && options.level == 0) return write_as_frame(stream, sink, options);
    const Partition partition(stream, detail::or_heap(options.memory));
    if (is_large) return write_packed(stream, partition, sink, options);
    if (partition.run_bytes() == 0) return write_as_frame(stream, sink, options);
    return write_smaller(stream, partition, sink, options);
}

} // namespace cairn::backend
