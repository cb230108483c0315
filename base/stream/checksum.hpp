#pragma once

#include <cairn/text.hpp>

#include <cstdint>

namespace cairn::stream {

inline constexpr std::uint32_t checksum_of_nothing = 1;

/// The Adler-32 of `bytes`, continued from that of what came before.
std::uint32_t checksum(Bytes bytes, std::uint32_t before = checksum_of_nothing);

/// The Adler-32 of two pieces in a row, from that of each.
constexpr std::uint32_t checksum_of_both(std::uint32_t first, std::uint32_t second, std::uint64_t second_size) {
    constexpr std::uint64_t modulus = 65521;
    const std::uint64_t first_sum = ((first & 0xFFFFU) + modulus - 1) % modulus;
    const std::uint64_t low = (first_sum + (second & 0xFFFFU)) % modulus;
    const std::uint64_t high = ((first >> 16U) + (second >> 16U) + second_size % modulus * first_sum) % modulus;
    return static_cast<std::uint32_t>(high << 16U | low);
}

} // namespace cairn::stream
