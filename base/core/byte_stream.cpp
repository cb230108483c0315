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

} // namespace cairn
