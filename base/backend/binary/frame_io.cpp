#include <cairn/frame.hpp>

#include "backend/binary/frame.hpp"
#include "stream/format.hpp"

#include <algorithm>

// Bare frames, one after another, as on a connection.
namespace cairn {
namespace {

Error interrupted() { return {ErrorCode::invalid, "an exception cut an earlier piece short, so frames were lost"}; }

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
    while (partial_.size() < backend::frame_header_size(partial_.bytes())) {
        if (!fill_to(partial_.size() + 1)) return {};
    }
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
