#include "core/scratch_memory.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>

namespace cairn::core {
namespace {

bool is_kept(std::size_t bytes, std::size_t alignment) {
    return alignment <= alignof(std::max_align_t) && bytes <= SIZE_MAX / 16;
}

std::size_t size_class(std::size_t bytes) {
    constexpr std::size_t smallest = 64;
    return static_cast<std::size_t>(std::bit_width(std::max(bytes, smallest) - 1));
}

} // namespace

ScratchMemory::~ScratchMemory() {
    for (std::size_t index = 0; index < free_.size(); ++index) {
        while (FreeBlock* block = free_[index]) {
            free_[index] = block->next;
            upstream_->deallocate(block, std::size_t{1} << index);
        }
    }
}

void* ScratchMemory::do_allocate(std::size_t bytes, std::size_t alignment) {
    if (!is_kept(bytes, alignment)) return upstream_->allocate(bytes, alignment);
    const std::size_t index = size_class(bytes);
    if (free_[index] == nullptr) return upstream_->allocate(std::size_t{1} << index);
    return std::exchange(free_[index], free_[index]->next);
}

void ScratchMemory::do_deallocate(void* block, std::size_t bytes, std::size_t alignment) {
    if (!is_kept(bytes, alignment)) {
        upstream_->deallocate(block, bytes, alignment);
        return;
    }
    FreeBlock*& first = free_[size_class(bytes)];
    first = new (block) FreeBlock{first};
}

} // namespace cairn::core
