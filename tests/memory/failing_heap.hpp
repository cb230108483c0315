#pragma once

#include <cstddef>

// Replaces the program's heap with one that can fail. With glibc and no sanitizer that is `malloc`, so the C libraries
// fail too. Elsewhere it is `operator new`.
namespace test {

enum class Shortage : unsigned char { once, lasting };

/// While it lives, allocation number `index` of any thread fails, counting from 0.
class FailingHeap {
public:
    FailingHeap(std::size_t index, Shortage shortage);
    FailingHeap(const FailingHeap&) = delete;
    FailingHeap& operator=(const FailingHeap&) = delete;
    ~FailingHeap();

    /// Whether the last one got as far as failing.
    static bool has_failed();
};

} // namespace test
