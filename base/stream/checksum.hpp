#pragma once

#include <cairn/text.hpp>

#include <cstdint>

namespace cairn::stream {

inline constexpr std::uint32_t checksum_of_nothing = 1;

/// The Adler-32 of `bytes`, continued from that of what came before.
std::uint32_t checksum(Bytes bytes, std::uint32_t before = checksum_of_nothing);

} // namespace cairn::stream
