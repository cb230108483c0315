#include <cairn/delta.hpp>
#include <cairn/detail/access.hpp>
#include <cairn/frame.hpp>

#include "backend/binary/frame.hpp"
#include "backend/binary/frame_kinds.hpp"
#include "backend/binary/gzip.hpp"
#include "backend/salvage.hpp"
#include "stream/types.hpp"

#include <algorithm>

namespace cairn {
namespace {

Error interrupted() { return {ErrorCode::invalid, "an exception cut an earlier piece short, so frames were lost"}; }

std::size_t size_of_header(Bytes start) {
    return backend::is_delta_or_compressed(start) ? backend::head_bytes : backend::frame_header_size(start);
}

/// `start` holds at least the header.
Result<std::uint64_t> size_of_frame(Bytes start, const Limits& limits) {
    if (backend::is_gzip(start))
        return Error(ErrorCode::damaged, "wanted a frame, found a saved file; send it with write_compressed_frame");
    if (!backend::is_delta_or_compressed(start)) return backend::frame_size(start, limits);
    const std::uint64_t size =
        backend::head_bytes + std::uint64_t{detail::load_count(&start[stream::delta::magic.size()])};
    // Data that doesn't compress grows a little.
    const std::uint64_t largest = stream::largest_stream(limits) / 2 * 3 + 1024;
    if (size > largest) return stream::too_large(limits);
    return size;
}

} // namespace

FrameReader::FrameReader(const Limits& limits, std::pmr::memory_resource* memory)
    : options_{.threads = 1, .limits = limits, .memory = memory}, partial_(memory) {}

Status FrameReader::feed(Bytes piece) {
    if (is_feeding_ || is_opening_) status_ = interrupted();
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
    while (partial_.size() < size_of_header(partial_.bytes())) {
        if (!fill_to(partial_.size() + 1)) return {};
    }
    const Result<std::uint64_t> size = size_of_frame(partial_.bytes(), options_.limits);
    if (!size) return size.error();
    if (!fill_to(*size)) return {};

    detail::Buffer frame = std::exchange(partial_, detail::Buffer(options_.memory));
    if (unopened_.empty() && (complete_.empty() || !backend::is_delta_or_compressed(frame.bytes())))
        return open(std::move(frame)).transform([&](Block block) { complete_.push_back(std::move(block)); });
    unopened_.push_back(std::move(frame));
    return {};
}

Result<Block> FrameReader::open(detail::Buffer frame) {
    const Bytes bytes = frame.bytes();
    if (!backend::is_delta_or_compressed(bytes)) return backend::open_frame(std::move(frame), options_);
    const bool is_delta = text_of(bytes).starts_with(stream::delta::magic);
    if (is_delta && !base_) {
        return Error(ErrorCode::unmatched, "a delta came before any message that it could apply to; a reader that "
                                           "joins late needs DeltaSender::send_last first");
    }
    const Bytes file = bytes.subspan(backend::head_bytes);
    if (!is_delta && !backend::is_gzip(file)) return Error(ErrorCode::damaged, "a compressed frame holds no gzip data");
    Result<Block> message = is_delta ? apply_delta(base_->view(), bytes, options_.limits, options_.memory)
                                     : backend::open_binary_file(file, options_);
    if (!message || text_of(bytes).starts_with(backend::compressed_frame_magic)) return message;

    detail::Buffer copy(options_.memory);
    copy.reserve(message->view().bytes().size());
    copy.append(message->view().bytes());
    const Bytes stream = copy.bytes();
    base_ = detail::Access::block(std::move(copy), stream);
    return message;
}

std::optional<Block> FrameReader::next() {
    if (!complete_.empty()) {
        Block oldest = std::move(complete_.front());
        complete_.pop_front();
        return oldest;
    }
    if (unopened_.empty() || is_opening_) return std::nullopt;
    is_opening_ = true;
    Result<Block> oldest = open(std::move(unopened_.front()));
    unopened_.pop_front();
    is_opening_ = false;
    if (oldest) return std::move(*oldest);
    status_ = oldest.error();
    unopened_.clear();
    return std::nullopt;
}

Status FrameReader::finish() const {
    if (is_feeding_ || is_opening_) return interrupted();
    if (!status_ || partial_.size() == 0) return status_;
    return Error(ErrorCode::damaged, "the last frame is cut short after " + std::to_string(partial_.size()) + " bytes");
}

} // namespace cairn
