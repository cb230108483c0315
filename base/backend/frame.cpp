#include "backend/frame.hpp"

#include <cairn/frame.hpp>

#include "core/text.hpp"
#include "stream/checksum.hpp"
#include "stream/extent.hpp"
#include "stream/validate.hpp"

namespace cairn {
namespace backend {

Frame::Frame(Bytes stream) : stream_(stream) {
    header_[0] = stream[0];
    detail::store_count(&header_[1], stream.size());
    store_little(trailer_.data(), stream::checksum(stream));
}

Result<std::uint64_t> frame_size(Bytes start, const Limits& limits) {
    if (text_of(start).starts_with(later_frame_start)) {
        return Error(ErrorCode::too_new, "was written by a later version of Cairn");
    }
    if (!start.empty() && start[0] != detail::little_order && start[0] != stream::big_order) {
        return Error(ErrorCode::damaged,
                     "holds some other data than a Cairn frame, which starts with L or B; found " +
                         core::quoted(text_of(start.first(std::min<std::size_t>(start.size(), 16)))));
    }
    if (start.size() < frame_header) return Error(ErrorCode::damaged, "the frame's header is cut short");
    const std::uint64_t length = detail::load_count(&start[1]);
    if (length > stream::largest_stream(limits)) return stream::too_large(limits);
    return frame_header + length + frame_trailer;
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
    const Bytes stream = bytes.subspan(frame_header, bytes.size() - frame_header - frame_trailer);
    const auto stored = load_little<std::uint32_t>(bytes.last(frame_trailer).data());
    if (const std::uint32_t actual = stream::checksum(stream); actual != stored) {
        return Error(ErrorCode::checksum, "wrong checksum: " + core::to_hex(stored) +
                                              " is stored, but the data gives " + core::to_hex(actual));
    }
    if (!stream.empty() && stream[0] != bytes[0]) {
        return Error(ErrorCode::damaged, "the frame's byte order differs from its stream's");
    }
    return stream::adopt(std::move(frame), stream, options);
}

} // namespace backend

namespace {

Error interrupted() { return {ErrorCode::invalid, "an exception cut an earlier piece short, so frames were lost"}; }

} // namespace

Status write_frame(View view, ByteSink& sink, const Limits& limits) {
    if (const Result<stream::Extent> extent = stream::check_limits(view, limits); !extent) return extent.error();
    const backend::Frame frame(view.bytes());
    for (const Bytes part : frame.parts()) {
        if (Status written = sink.write(part); !written) return written;
    }
    return {};
}

FrameReader::FrameReader(const Limits& limits, std::pmr::memory_resource* memory)
    : options_{.limits = limits, .memory = memory}, partial_(memory) {}

Status FrameReader::feed(Bytes piece) {
    if (is_feeding_) status_ = interrupted();
    is_feeding_ = true;
    while (status_ && !piece.empty()) status_ = take(piece);
    is_feeding_ = false;
    return status_;
}

Status FrameReader::take(Bytes& piece) {
    const auto fill_to = [&](std::uint64_t size) {
        const std::uint64_t lacking = size - std::min<std::uint64_t>(size, partial_.size());
        const Bytes taken = piece.first(static_cast<std::size_t>(std::min<std::uint64_t>(lacking, piece.size())));
        partial_.append(taken);
        piece = piece.subspan(taken.size());
        return partial_.size() >= size;
    };
    if (!fill_to(backend::frame_header)) return {};
    const Result<std::uint64_t> size = backend::frame_size(partial_.bytes(), options_.limits);
    if (!size) return size.error();
    if (!fill_to(*size)) return {};
    return backend::open_frame(std::exchange(partial_, detail::Buffer(options_.memory)), options_)
        .transform([&](Block block) { complete_.push_back(std::move(block)); });
}

std::optional<Block> FrameReader::next() {
    if (complete_.empty()) return std::nullopt;
    Block oldest = std::move(complete_.front());
    complete_.pop_front();
    return oldest;
}

Status FrameReader::finish() const {
    if (is_feeding_) return interrupted();
    if (!status_ || partial_.size() == 0) return status_;
    return Error(ErrorCode::damaged, "the last frame is cut short after " + std::to_string(partial_.size()) + " bytes");
}

} // namespace cairn
