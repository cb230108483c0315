#include "memory/failing_heap.hpp"

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <new>

namespace {

std::atomic<bool> is_armed = false;
std::atomic<bool> is_lasting = false;
std::atomic<std::size_t> failing_index = 0;
std::atomic<std::size_t> count = 0;

bool fails() {
    if (!is_armed) return false;
    const std::size_t index = count++;
    if (index < failing_index || (index > failing_index && !is_lasting)) return false;
    errno = ENOMEM;
    return true;
}

} // namespace

test::FailingHeap::FailingHeap(std::size_t index, Shortage shortage) {
    count = 0;
    failing_index = index;
    is_lasting = shortage == Shortage::lasting;
    is_armed = true;
}

test::FailingHeap::~FailingHeap() { is_armed = false; }

bool test::FailingHeap::has_failed() { return count > failing_index; }

#if defined(__GLIBC__) && !defined(HAS_SANITIZER)
extern "C" {
// NOLINTBEGIN(bugprone-reserved-identifier): these are glibc's own names.
void* __libc_malloc(std::size_t size);
void* __libc_calloc(std::size_t count, std::size_t size);
void* __libc_realloc(void* memory, std::size_t size);
void* __libc_memalign(std::size_t alignment, std::size_t size);
// NOLINTEND(bugprone-reserved-identifier)

void* malloc(std::size_t size) noexcept { return fails() ? nullptr : __libc_malloc(size); }
void* calloc(std::size_t nmemb, std::size_t size) noexcept { return fails() ? nullptr : __libc_calloc(nmemb, size); }
void* realloc(void* ptr, std::size_t size) noexcept { return fails() ? nullptr : __libc_realloc(ptr, size); }
void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
    return fails() ? nullptr : __libc_memalign(alignment, size);
}
// A libstdc++ that was built for an older glibc takes its aligned memory from here.
int posix_memalign(void** memptr, std::size_t alignment, std::size_t size) noexcept {
    void* memory = aligned_alloc(alignment, size);
    if (memory == nullptr) return ENOMEM;
    *memptr = memory;
    return 0;
}
}
#else
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    return fails() ? nullptr : std::malloc(size + 1);
}
void* operator new(std::size_t size) {
    void* memory = operator new(size, std::nothrow);
    if (memory == nullptr) throw std::bad_alloc();
    return memory;
}
// Memory resources call the forms with an alignment.
void* operator new(std::size_t size, std::align_val_t alignment) {
    void* memory = nullptr;
    const std::size_t boundary = std::max(static_cast<std::size_t>(alignment), sizeof memory);
    if (fails() || posix_memalign(&memory, boundary, size) != 0) throw std::bad_alloc();
    return memory;
}
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept { std::free(memory); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
#endif
