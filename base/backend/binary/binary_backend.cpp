#include <cairn/backend.hpp>

#include "backend/binary/deflate_estimate.hpp"
#include "backend/binary/frame.hpp"
#include "backend/binary/gzip.hpp"
#include "backend/binary/packed_reader.hpp"
#include "backend/binary/packed_writer.hpp"
#include "backend/peeking_source.hpp"
#include "backend/salvage.hpp"
#include "core/byte_stream.hpp"
#include "stream/classic.hpp"
#include "stream/extent.hpp"
#include "stream/format.hpp"
#include "stream/validate.hpp"

namespace cairn {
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

Status write_plain(Bytes stream, ByteSink& sink, const SaveOptions& options) {
    const bool is_little = stream.size() <= backend::little_to_deflate;
    const int level = is_little ? backend::thorough_level(options.level) : options.level;
    return backend::write_gzip(backend::Frame(stream).parts(), level, sink, options);
}

/// A small stream may not repay the parts' headers, or the repeats that they cut through. Only trying tells.
Status write_smaller(Bytes stream, const backend::Partition& partition, ByteSink& sink, const SaveOptions& options) {
    constexpr std::size_t largest_always_tried = std::size_t{64} << 10U;
    BufferSink packed(options.memory);
    if (Status written = backend::write_packed(stream, partition, packed, options); !written) return written;
    if (stream.size() > largest_always_tried &&
        !backend::may_deflate_below(partition.segments(), packed.bytes().size()))
        return sink.write(packed.bytes());
    BufferSink plain(options.memory);
    if (Status written = write_plain(stream, plain, options); !written) return written;
    return sink.write((packed.bytes().size() < plain.bytes().size() ? packed : plain).bytes());
}

Status write_stream(Bytes stream, ByteSink& sink, const SaveOptions& options) {
    if (options.format_version == 1 || options.level == 0) return write_plain(stream, sink, options);
    const backend::Partition partition(stream, detail::or_heap(options.memory));
    if (partition.run_bytes() == 0) {
        // Parts still help a salvage, but that is no reason to leave format 1.
        const bool has_use_for_parts = partition.starts().size() > 1 && stream::needs_format_2(stream);
        if (!has_use_for_parts) return write_plain(stream, sink, options);
    }
    if (stream.size() <= backend::member_content) return write_smaller(stream, partition, sink, options);
    return backend::write_packed(stream, partition, sink, options);
}

Result<Block> adopt_unpacked(detail::Buffer stream, const LoadOptions& options) {
    if (options.report != nullptr) options.report->is_packed = true;
    const Bytes bytes = stream.bytes();
    return stream::adopt(std::move(stream), bytes, options);
}

/// `content` is a frame, or the parts of a packed file.
Result<Block> open_content(detail::Buffer content, const LoadOptions& options) {
    if (!backend::is_packed(content.bytes())) return backend::open_frame(std::move(content), options);
    return backend::unpack_content(content.bytes(), options).and_then([&](detail::Buffer stream) {
        return adopt_unpacked(std::move(stream), options);
    });
}

} // namespace

Result<Block> backend::read_binary(ByteSource& source, const LoadOptions& options) {
    const auto largest_content = [&](Bytes start) {
        return backend::is_packed(start) ? backend::largest_packed_content(start, options.limits)
                                         : backend::frame_size(start, options.limits);
    };
    const auto open = [&](detail::Buffer content) { return open_content(std::move(content), options); };
    backend::PeekingSource peeking(source);
    const Result<Bytes> start = peeking.peek();
    if (!start) return start.error();
    if (!backend::is_gzip(*start)) {
        return largest_content(*start)
            .and_then([&](std::uint64_t size) { return core::read_at_most(peeking, size + 1, options.memory); })
            .and_then(open);
    }
    const Result<detail::Buffer> file = backend::read_binary_file(peeking, options);
    if (!file) return file.error();
    if (std::optional<detail::Buffer> stream = backend::unpack_members(file->bytes(), options))
        return adopt_unpacked(std::move(*stream), options);
    return backend::inflate_file(file->bytes(), options, largest_content).and_then(open);
}

Backend::~Backend() = default;

bool BinaryBackend::recognises(Bytes start) const {
    const std::string_view text = text_of(start);
    return backend::is_gzip(start) || text.starts_with('L') || text.starts_with('B') ||
           text.starts_with(backend::later_frame_start);
}

Status BinaryBackend::write(View view, ByteSink& sink, const SaveOptions& options) const {
    if (Status known = backend::check_level(options.level); !known) return known;
    if (!options.classic) {
        detail::Buffer storage(options.memory);
        return stream::prepare_for_file(view, options, storage).and_then([&](View prepared) {
            return write_stream(prepared.bytes(), sink, options);
        });
    }
    return stream::check_format_version(options.format_version)
        .and_then([&] { return stream::check_limits(view, options.limits); })
        .and_then([&](const stream::Extent& /*extent*/) {
            return stream::to_classic(view, stream::ClassicTarget::binary, options);
        })
        .and_then([&](const detail::Buffer& classic) { return write_plain(classic.bytes(), sink, options); });
}

Result<Block> BinaryBackend::read(ByteSource& source, const LoadOptions& options) const {
    if (options.report != nullptr) options.report->is_packed = false;
    Result<Block> block = backend::read_binary(source, options).transform_error(backend::suggesting_salvage);
    if (block && options.report != nullptr) {
        options.report->form = Form::binary;
        options.report->checksum = Checksum::matches;
    }
    return block;
}

} // namespace cairn
