#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace cairn::backend {

/// Amounts of information are counted in 256ths of a bit, so that every host gets the same.
inline constexpr std::size_t one_bit = 256;

/// How often each byte occurs in a sample of up to `largest_histogram`.
using Histogram = std::array<std::uint16_t, 256>;
inline constexpr std::size_t largest_histogram = 2048;

/// What the whole sample would take under the best code for single bytes.
std::size_t information_in(const Histogram& counts);

} // namespace cairn::backend
