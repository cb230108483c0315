#include "backend/binary/frame.hpp"

#include "backend/binary/frame_kinds.hpp"
#include "backend/binary/part_format.hpp"
#include "core/text.hpp"
#include "stream/checksum.hpp"
#include "stream/format.hpp"
#include "stream/validate.hpp"

namespace cairn::backend {
namespace {

/// The size of the prefix, if `start` is how a frame of format 2 begins, as far as it goes. Otherwise 0.
std::size_t prefix_size(Bytes start) {
    const std::string_view text = text_of(start);
    if (!text.starts_with(later_frame_start)) return 0;
    if (!format_2_prefix.starts_with(text.substr(0, format_2_prefix.size()))) return 0;
    const bool is_plain_frame =
        start.size() <= format_2_prefix.size() || start[format_2_prefix.size()] == detail::little_order;
    return is_plain_frame ? format_2_prefix.size() : 0;
}

} // namespace

Frame::Frame(Bytes stream) : stream_(stream) {
    if (stream::needs_format_2(stream)) prefix_ = bytes_of(format_2_prefix);
    header_[0] = stream[0];
    detail::store_count(&header_[1], stream.size());
    store_little(trailer_.data(), stream::checksum(stream));
}

std::size_t frame_header_size(Bytes start) { return prefix_size(start) + frame_header; }

Result<std::uint64_t> frame_size(Bytes start, const Limits& limits) {
    const std::size_t prefix = prefix_size(start);
    start = start.subspan(std::min(prefix, start.size()));
    if (is_packed(start))
        return Error(ErrorCode::damaged, "wanted a frame, found a packed file; read it with cairn::load");
    if (is_delta_or_compressed(start)) {
        return Error(ErrorCode::other_format, "is a delta or a compressed frame, and no file; read it with "
                                              "cairn::apply_delta or a cairn::FrameReader");
    }
    if (text_of(start).starts_with(later_frame_start)) {
        return Error(ErrorCode::too_new, "was written by a later version of Cairn");
    }
    if (!start.empty() && start[0] != detail::little_order && start[0] != stream::big_order) {
        return Error(ErrorCode::damaged,
                     "holds some other data than a Cairn frame, which starts with L, B or CAIRN; found " +
                         core::quoted(text_of(start.first(std::min<std::size_t>(start.size(), 16)))));
    }
    if (start.size() < frame_header) return Error(ErrorCode::damaged, "the frame's header is cut short");
    const std::uint64_t length = detail::load_count(&start[1]);
    if (length > stream::largest_stream(limits)) return stream::too_large(limits);
    return prefix + frame_header + length + frame_trailer;
}

Error wrong_checksum(std::uint32_t stored, std::uint32_t actual) {
    return {ErrorCode::checksum,
            "wrong checksum: " + core::to_hex(stored) + " is stored, but the data gives " + core::to_hex(actual)};
}

Result<Block> open_frame(detail::Buffer frame, const LoadOptions& options) {
    const Bytes bytes = frame.bytes();
    const Result<std::uint64_t> size = frame_size(bytes, options.limits);
    if (!size) return size.error();
    if (bytes.size() < *size) {
        return Error(ErrorCode::damaged, "is cut short: the frame's length of " + std::to_string(*size) +
                                             " bytes is past the end, at " + std::to_string(bytes.size()));
    }
    if (bytes.size() > *size) {
        return Error(ErrorCode::damaged, "trailing bytes follow the frame of " + std::to_string(*size) + " bytes");
    }
    const std::size_t prefix = prefix_size(bytes);
    const Bytes stream = bytes.first(bytes.size() - frame_trailer).subspan(prefix + frame_header);
    const auto stored = load_little<std::uint32_t>(bytes.last(frame_trailer).data());
    if (const std::uint32_t actual = stream::checksum(stream); actual != stored) return wrong_checksum(stored, actual);
    if (!stream.empty() && stream[0] != bytes[prefix]) {
        return Error(ErrorCode::damaged, "the frame's byte order differs from its stream's");
    }
    return stream::adopt(std::move(frame), stream, options);
}

} // namespace cairn::backend
