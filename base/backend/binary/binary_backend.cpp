#include <cairn/backend.hpp>

#include "backend/binary/file_choice.hpp"
#include "backend/binary/frame.hpp"
#include "backend/binary/gzip.hpp"
#include "backend/binary/packed_reader.hpp"
#include "backend/peeking_source.hpp"
#include "backend/salvage.hpp"
#include "core/byte_stream.hpp"
#include "stream/classic.hpp"
#include "stream/extent.hpp"
#include "stream/format.hpp"
#include "stream/validate.hpp"

namespace cairn {
namespace {

Result<Block> adopt_unpacked(detail::Buffer stream, const LoadOptions& options) {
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
    const auto allowed_size = [&](Bytes start) {
        return backend::is_packed(start) ? backend::largest_packed_content(start, options.limits)
                                         : backend::frame_size(start, options.limits);
    };
    const auto open = [&](detail::Buffer content) { return open_content(std::move(content), options); };
    backend::PeekingSource peeking(source);
    const Result<Bytes> start = peeking.peek();
    if (!start) return start.error();
    if (!backend::is_gzip(*start)) {
        return allowed_size(*start)
            .and_then([&](std::uint64_t size) { return core::read_at_most(peeking, size + 1, options.memory); })
            .and_then(open);
    }
    const Result<detail::Buffer> file = backend::read_binary_file(peeking, options);
    if (!file) return file.error();
    if (std::optional<detail::Buffer> stream = backend::unpack_members(file->bytes(), options))
        return adopt_unpacked(std::move(*stream), options);
    return backend::inflate_file(file->bytes(), options, allowed_size).and_then(open);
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
        return stream::prepare_for_file(view, options.limits, storage).and_then([&](View prepared) {
            return backend::write_as_frame_or_packed(prepared.bytes(), sink, options);
        });
    }
    if (const Result<stream::Extent> extent = stream::check_limits(view, options.limits); !extent)
        return extent.error();
    const Result<detail::Buffer> classic = stream::to_classic(view, stream::ClassicTarget::binary, options);
    if (!classic) return classic.error();
    return backend::write_as_frame(classic->bytes(), sink, options);
}

Result<Block> BinaryBackend::read(ByteSource& source, const LoadOptions& options) const {
    Result<Block> block = backend::read_binary(source, options).transform_error(backend::suggesting_salvage);
    if (block && options.report != nullptr) {
        options.report->form = Form::binary;
        options.report->checksum = Checksum::matches;
    }
    return block;
}

} // namespace cairn
