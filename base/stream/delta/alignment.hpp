#pragma once

#include <cairn/text.hpp>

#include <vector>

namespace cairn::stream::delta {

/// Two versions of a sequence of values, each of `width` bytes.
struct Versions {
    Bytes before;
    Bytes after;
    std::size_t width = 1;
};

/// From the byte `start` of the later version on, each value mostly equals the one that lies `shift` bytes further on
/// in the earlier version.
struct Stretch {
    std::size_t start = 0;
    std::ptrdiff_t shift = 0;
};

/// Follows the values that were inserted, removed or moved, in linear time. The first stretch starts at 0.
/// A poor answer makes a delta larger, but never wrong.
std::vector<Stretch> align(const Versions& versions);

/// How many bytes from `at` on are equal under this shift, in whole values.
std::size_t equal_bytes(const Versions& versions, std::size_t at, std::ptrdiff_t shift);

} // namespace cairn::stream::delta
