#include "core/byte_stream.hpp"

#include <algorithm>

namespace cairn {

ByteSink::~ByteSink() = default;
ByteSource::~ByteSource() = default;

Status MemorySink::write(Bytes more) {
    bytes.insert(bytes.end(), more.begin(), more.end());
    return {};
}

Result<std::size_t> MemorySource::read(std::span<std::byte> into) {
    const Bytes piece = bytes_.subspan(position_, std::min(into.size(), bytes_.size() - position_));
    std::copy(piece.begin(), piece.end(), into.begin());
    position_ += piece.size();
    return piece.size();
}

bool MemorySource::rewind() {
    position_ = 0;
    return true;
}

Result<std::size_t> core::read_fully(ByteSource& source, std::span<std::byte> into) {
    std::size_t filled = 0;
    while (filled < into.size()) {
        const Result<std::size_t> count = source.read(into.subspan(filled));
        if (!count) return count.error();
        if (*count == 0) break;
        filled += *count;
    }
    return filled;
}

Status core::read_up_to(ByteSource& source, detail::Buffer& into, std::uint64_t size) {
    constexpr std::size_t first_step = 4096;
    while (into.size() < size) {
        const std::size_t before = into.size();
        const auto step =
            static_cast<std::size_t>(std::min<std::uint64_t>(size - before, std::max(before, first_step)));
        into.reserve(before + step);
        const Result<std::size_t> count = read_fully(source, {into.extend(step), step});
        into.truncate(before + count.value_or(0U));
        if (!count) return count.error();
        if (*count < step) break;
    }
    return {};
}

Status core::copy_all(ByteSource& source, ByteSink& sink) {
    constexpr std::size_t piece_size = 65536;
    detail::Buffer buffer;
    const std::span<std::byte> piece(buffer.extend(piece_size), piece_size);
    while (true) {
        const Result<std::size_t> count = source.read(piece);
        if (!count) return count.error();
        if (*count == 0) return {};
        if (Status written = sink.write(piece.first(*count)); !written) return written;
    }
}

Result<detail::Buffer> core::read_at_most(ByteSource& source, std::uint64_t size, std::pmr::memory_resource* memory) {
    // A source doesn't know its size. Doubling one buffer would take three times that; joining pieces takes twice.
    // The first piece is all of many a file, and is small enough for the heap's quickest path.
    constexpr std::size_t first_piece = 1024;
    constexpr std::size_t smallest_later_piece = 16384;
    std::pmr::vector<detail::Buffer> pieces(detail::or_heap(memory));
    std::size_t total = 0;
    for (bool has_ended = false; !has_ended && total < size;) {
        const std::size_t usual = total == 0 ? first_piece : std::max(total / 4, smallest_later_piece);
        const auto wanted = static_cast<std::size_t>(std::min<std::uint64_t>(size - total, usual));
        detail::Buffer& piece = pieces.emplace_back(memory);
        piece.reserve(wanted);
        const Result<std::size_t> count = read_fully(source, {piece.data(), wanted});
        if (!count) return count.error();
        piece.extend(*count);
        total += *count;
        has_ended = *count < wanted;
    }
    if (pieces.size() == 1) return std::move(pieces.front());
    detail::Buffer whole(memory);
    whole.reserve(total);
    for (detail::Buffer& piece : pieces) whole.append(std::exchange(piece, {}).bytes());
    return whole;
}

} // namespace cairn
