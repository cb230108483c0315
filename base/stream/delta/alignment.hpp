#pragma once

#include <cairn/endian.hpp>
#include <cairn/text.hpp>

#include <vector>

namespace cairn::stream::delta {

/// Two versions of a sequence of values, each of `width` bytes.
struct Versions {
    Bytes before;
    Bytes after;
    std::size_t width = 1;
};

/// From `start` to `end` of the later version, each value stands for the one that lies `shift` further on in the
/// earlier version.
struct Stretch {
    std::size_t start = 0;
    std::size_t end = 0;
    std::ptrdiff_t shift = 0;
};

/// In order. What lies between the stretches is new. A poor alignment makes a delta larger, but never wrong.
using Alignment = std::vector<Stretch>;

/// Follows the values that were inserted, removed or moved, in linear time. The stretches count bytes.
Alignment align(const Versions& versions);

/// `at` counts bytes.
inline std::uint64_t value_at(Bytes values, std::size_t at, std::size_t width) {
    switch (width) {
    case 1: return load_little<std::uint8_t>(&values[at]);
    case 2: return load_little<std::uint16_t>(&values[at]);
    case 4: return load_little<std::uint32_t>(&values[at]);
    default: return load_little<std::uint64_t>(&values[at]);
    }
}

/// How many bytes from `at` on are equal under this shift, in whole values.
std::size_t equal_bytes(const Versions& versions, std::size_t at, std::ptrdiff_t shift);

} // namespace cairn::stream::delta
