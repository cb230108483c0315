#pragma once

#include <array>
#include <cstddef>
#include <memory_resource>

namespace cairn::core {

/// Memory for work on the side. It keeps every block that is given back, however large, so that doing the same work
/// again allocates nothing; `std::pmr::unsynchronized_pool_resource` lets large ones go.
class ScratchMemory final : public std::pmr::memory_resource {
public:
    explicit ScratchMemory(std::pmr::memory_resource* upstream) : upstream_(upstream) {}
    ScratchMemory(const ScratchMemory&) = delete;
    ScratchMemory& operator=(const ScratchMemory&) = delete;
    /// All blocks must have been given back.
    ~ScratchMemory() override;

private:
    struct FreeBlock {
        FreeBlock* next;
    };

    void* do_allocate(std::size_t bytes, std::size_t alignment) override;
    void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override;
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

    std::pmr::memory_resource* upstream_;
    /// Blocks of 2 to the power of the index.
    std::array<FreeBlock*, sizeof(std::size_t) * 8> free_{};
};

} // namespace cairn::core
