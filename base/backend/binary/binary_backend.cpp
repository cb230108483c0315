#include <cairn/backend.hpp>

#include "backend/binary/file_choice.hpp"
#include "backend/binary/frame.hpp"
#include "backend/binary/gzip.hpp"
#include "backend/binary/packed_reader.hpp"
#include "backend/peeking_source.hpp"
#include "backend/salvage.hpp"
#include "core/byte_stream.hpp"
#include "core/text.hpp"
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

/// A frame repeats its byte order after its length, which text that merely starts with L or B doesn't.
bool may_be_content(Bytes start) {
    const std::string_view text = text_of(start);
    if (text.starts_with(backend::later_frame_start) || backend::later_frame_start.starts_with(text)) return true;
    const bool has_order = text.starts_with('L') || text.starts_with('B');
    return has_order && (text.size() <= backend::frame_header || text[backend::frame_header] == 'L' ||
                         text[backend::frame_header] == 'B');
}

Error other_format(Bytes start) {
    return {ErrorCode::other_format, "is neither XML nor JSON nor a binary Cairn file; its data starts with " +
                                         core::quoted(text_of(start).substr(0, 16))};
}

Result<std::uint64_t> allowed_size(Bytes start, const Limits& limits) {
    if (!may_be_content(start)) return other_format(start);
    return backend::is_packed(start) ? backend::largest_packed_content(start, limits)
                                     : backend::frame_size(start, limits);
}

/// Binary data without its gzip. `start` is what `source` begins with.
Result<Block> read_content(ByteSource& source, Bytes start, const LoadOptions& options) {
    return allowed_size(start, options.limits)
        .and_then([&](std::uint64_t size) { return core::read_at_most(source, size + 1, options.memory); })
        .and_then([&](detail::Buffer content) { return open_content(std::move(content), options); });
}

Result<Block> read_binary(ByteSource& source, const LoadOptions& options) {
    backend::PeekingSource peeking(source);
    const Result<Bytes> start = peeking.peek();
    if (!start) return start.error();
    if (!backend::is_gzip(*start)) return read_content(peeking, *start, options);
    const Result<detail::Buffer> file = backend::read_binary_file(peeking, options);
    if (!file) return file.error();
    return backend::open_binary_file(file->bytes(), options).transform_error([&](const Error& error) {
        return error.code() == ErrorCode::damaged && backend::has_intact_parts(file->bytes(), options)
                   ? backend::suggesting_salvage(error)
                   : error;
    });
}

} // namespace

Result<Block> backend::open_binary_file(Bytes file, const LoadOptions& options) {
    if (!is_gzip(file)) {
        MemorySource source(file);
        return read_content(source, file, options);
    }
    if (std::optional<detail::Buffer> stream = unpack_members(file, options))
        return adopt_unpacked(std::move(*stream), options);
    return inflate_file(file, options, [&](Bytes start) { return allowed_size(start, options.limits); })
        .and_then([&](detail::Buffer content) { return open_content(std::move(content), options); });
}

Error backend::refuse_unknown_form(ByteSource& source, const LoadOptions& options) {
    // Room for a few members after the first.
    const Result<detail::Buffer> opening = core::read_at_most(source, 4 * member_content, options.memory);
    if (!opening) return opening.error();
    const Error damaged(ErrorCode::damaged, "is destroyed at its start, or cut short there");
    if (has_intact_parts(opening->bytes(), options)) return suggesting_salvage(damaged);
    // Zeros are what a power cut leaves.
    const std::string_view start = text_of(opening->bytes()).substr(0, member_start.size());
    const bool is_ours = start.find_first_not_of('\0') == std::string_view::npos ||
                         start.ends_with(member_start.substr(member_start.size() / 2)) ||
                         member_start.starts_with(start) || later_frame_start.starts_with(start);
    return is_ours ? damaged : other_format(opening->bytes());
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
    Result<Block> block = read_binary(source, options);
    if (block && options.report != nullptr) {
        options.report->form = Form::binary;
        options.report->checksum = Checksum::matches;
    }
    return block;
}

} // namespace cairn
