#include <cairn/backend.hpp>

#include "backend/binary/frame.hpp"
#include "backend/binary/gzip.hpp"
#include "backend/peeking_source.hpp"
#include "core/byte_stream.hpp"
#include "stream/classic.hpp"
#include "stream/extent.hpp"
#include "stream/format.hpp"

namespace cairn {
namespace {

Result<detail::Buffer> read_frame(backend::PeekingSource& source, const LoadOptions& options) {
    const auto frame_size = [&](Bytes start) { return backend::frame_size(start, options.limits); };
    const Result<Bytes> start = source.peek();
    if (!start) return start.error();
    if (backend::is_gzip(*start)) return backend::read_gzip(source, options, frame_size);

    detail::Buffer frame(options.memory);
    const Status read =
        frame_size(*start).and_then([&](std::uint64_t size) { return core::read_up_to(source, frame, size + 1); });
    if (!read) return read.error();
    return frame;
}

} // namespace

Backend::~Backend() = default;

bool BinaryBackend::recognises(Bytes start) const {
    const std::string_view text = text_of(start);
    return backend::is_gzip(start) || text.starts_with('L') || text.starts_with('B') ||
           text.starts_with(backend::later_frame_start);
}

Status BinaryBackend::write(View view, ByteSink& sink, const SaveOptions& options) const {
    const auto write_frame = [&](const backend::Frame& frame) {
        return backend::write_gzip(frame.parts(), sink, options);
    };
    if (options.classic) {
        if (const Result<stream::Extent> extent = stream::check_limits(view, options.limits); !extent)
            return extent.error();
        return stream::to_classic(view, stream::ClassicTarget::binary, options)
            .and_then([&](const detail::Buffer& classic) { return write_frame(backend::Frame(classic.bytes())); });
    }
    detail::Buffer storage(options.memory);
    return stream::prepare_for_file(view, options, storage).and_then([&](View prepared) {
        return write_frame(backend::Frame(prepared.bytes()));
    });
}

Result<Block> BinaryBackend::read(ByteSource& source, const LoadOptions& options) const {
    backend::PeekingSource peeking(source);
    Result<Block> block = read_frame(peeking, options).and_then([&](detail::Buffer frame) {
        return backend::open_frame(std::move(frame), options);
    });
    if (block && options.report != nullptr) {
        options.report->form = Form::binary;
        options.report->checksum = Checksum::matches;
    }
    return block;
}

} // namespace cairn
