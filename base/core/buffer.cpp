#include <cairn/detail/buffer.hpp>

#include <algorithm>
#include <cstring>
#include <limits>

namespace cairn::detail {

Buffer::~Buffer() {
    if (begin_ != nullptr) memory()->deallocate(begin_, size() + room());
}

void Buffer::append(Bytes more) {
    if (!more.empty()) std::memcpy(extend(more.size()), more.data(), more.size());
}

void Buffer::reserve(std::size_t capacity) {
    if (capacity <= size() + room()) return;
    Buffer larger(memory_);
    larger.begin_ = static_cast<std::byte*>(memory()->allocate(capacity));
    larger.end_ = larger.begin_ + size();
    larger.room_end_ = larger.begin_ + capacity;
    if (size() != 0) std::memcpy(larger.begin_, begin_, size());
    swap(larger);
}

void Buffer::grow(std::size_t count) {
    // The spare room keeps the few small records that follow one huge array from moving it.
    constexpr std::size_t smallest = 256;
    constexpr auto largest = static_cast<std::size_t>(std::numeric_limits<std::ptrdiff_t>::max());
    const std::size_t needed = size() + std::min(count, largest);
    const std::size_t generous = std::max({smallest, size() * 2, needed + std::min(needed / 8, largest / 8)});
    // Near the end of the address space, a small step may succeed where doubling would not.
    const std::size_t capacity = generous <= largest / 2 ? generous : needed + size() / 8;
    reserve(std::max(capacity, count));
}

} // namespace cairn::detail
