#pragma once

#include "stream/types.hpp"

#include <memory_resource>
#include <vector>

namespace cairn::stream {

/// A copy of the header of a record, a field or a branch, by which a salvage finds its way past lost bytes.
struct Landmark {
    /// Takes the position's place where an earlier sibling's id comes again, here or later. A salvage can't resume
    /// there, as the paths would depend on ids that are lost.
    static constexpr std::uint32_t no_position = 0xFFFFFFFF;

    std::uint32_t offset = 0;
    /// How many siblings come before it.
    std::uint32_t position = 0;
    Bytes header{};
};

/// From the root inward.
using Landmarks = std::pmr::vector<Landmark>;

/// The most that the headers for one offset take together. Inner ones past that are left out.
inline constexpr std::size_t most_landmark_bytes = 2048;

/// For each of the ascending `offsets` in a valid stream, the headers that lead to the first value that ends after it.
std::pmr::vector<Landmarks> find_landmarks(Bytes stream, std::span<const std::size_t> offsets,
                                           std::pmr::memory_resource* memory);

} // namespace cairn::stream
