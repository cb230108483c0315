#include "backend/binary/bit_packing.hpp"

#include <cairn/endian.hpp>

#include <algorithm>
#include <array>

namespace cairn::backend {
namespace {

constexpr std::size_t group = 8;
constexpr std::uint64_t each_byte = 0x0101010101010101;
constexpr std::uint64_t each_pair = 0x0001000100010001;
constexpr std::uint64_t each_half = 0x0000000100000001;

constexpr std::uint64_t low_bits(unsigned count) { return (std::uint64_t{1} << count) - 1; }

/// Closes the gaps between eight narrow bytes in three steps: within pairs, within halves, and between the halves.
std::uint64_t close_gaps(std::uint64_t word, unsigned bits) {
    word = (word & each_pair * 0xFF) | (word & each_pair * 0xFF00) >> (8 - bits);
    word = (word & each_half * 0xFFFF) | (word & each_half * 0xFFFF0000) >> (16 - 2 * bits);
    return (word & 0xFFFFFFFF) | word >> 32U << 4 * bits;
}

/// The reverse. It ignores what lies above the eight values.
std::uint64_t open_gaps(std::uint64_t word, unsigned bits) {
    const std::uint64_t fours = low_bits(4 * bits);
    const std::uint64_t twos = each_half * low_bits(2 * bits);
    const std::uint64_t ones = each_pair * low_bits(bits);
    word = (word & fours) | (word >> 4 * bits & fours) << 32U;
    word = (word & twos) | (word >> 2 * bits & twos) << 16U;
    return (word & ones) | (word >> bits & ones) << 8U;
}

} // namespace

void pack_bits(std::span<const std::uint8_t> values, std::uint8_t base, unsigned bits, std::byte* to) {
    const auto pack_group = [&](const std::byte* from) {
        store_little(to, close_gaps(load_little<std::uint64_t>(from) - each_byte * base, bits));
        to += bits;
    };
    Bytes rest = std::as_bytes(values);
    for (; rest.size() >= group; rest = rest.subspan(group)) pack_group(rest.data());
    if (rest.empty()) return;
    std::array<std::byte, group> last{};
    last.fill(std::byte{base});
    std::ranges::copy(rest, last.begin());
    pack_group(last.data());
}

void unpack_bits(Bytes packed, std::uint8_t base, unsigned bits, std::span<std::uint8_t> values) {
    std::span<std::byte> rest = std::as_writable_bytes(values);
    if (bits == 8) {
        std::ranges::copy(packed.first(rest.size()), rest.begin());
        rest = {};
    }
    for (; rest.size() >= group && packed.size() >= group; rest = rest.subspan(group)) {
        store_little(rest.data(), open_gaps(load_little<std::uint64_t>(packed.data()), bits));
        packed = packed.subspan(bits);
    }
    // Near either end, a whole word would reach too far.
    for (; !rest.empty(); packed = packed.subspan(bits)) {
        std::array<std::byte, group> word{};
        std::ranges::copy(packed.first(bits), word.begin());
        store_little(word.data(), open_gaps(load_little<std::uint64_t>(word.data()), bits));
        const std::size_t count = std::min(group, rest.size());
        std::copy_n(word.begin(), count, rest.begin());
        rest = rest.subspan(count);
    }
    if (base == 0) return;
    for (std::uint8_t& value : values) value = static_cast<std::uint8_t>(value + base);
}

} // namespace cairn::backend
