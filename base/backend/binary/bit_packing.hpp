#pragma once

#include <cairn/text.hpp>

#include <cstdint>

namespace cairn::backend {

/// Values are packed in groups of eight, so that each group takes `bits` whole bytes.
constexpr std::size_t packed_size(std::size_t count, unsigned bits) { return (count + 7) / 8 * bits; }

/// How far `pack_bits` may write past the packed size.
inline constexpr std::size_t packing_slack = 8;

/// Writes each value less `base` in `bits` bits, from 1 to 8, the lowest first. The differences must fit.
void pack_bits(std::span<const std::uint8_t> values, std::uint8_t base, unsigned bits, std::byte* to);

/// The reverse, where the sums wrap round. `packed` starts at a group, and holds enough for all of `values`.
void unpack_bits(Bytes packed, std::uint8_t base, unsigned bits, std::span<std::uint8_t> values);

} // namespace cairn::backend
