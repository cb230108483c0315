#include "stream/columns/codes.hpp"

#include <cairn/detail/columns/dictionary.hpp>

#include <algorithm>

namespace cairn::detail {

/// It counts in blocks whose sum fits a byte, which compilers turn into vector instructions.
std::size_t count_of(Bytes codes, std::byte wanted) {
    constexpr std::size_t block = codes_counted_at_once;
    std::size_t total = 0;
    for (; codes.size() >= block; codes = codes.subspan(block)) {
        std::uint8_t found = 0;
        for (const std::byte code : codes.first<block>()) found = static_cast<std::uint8_t>(found + (code == wanted));
        total += found;
    }
    return total + static_cast<std::size_t>(std::ranges::count(codes, wanted));
}

/// It compares eight codes at a time, inside one word.
std::uint64_t Codes::mask_of(std::size_t code, std::size_t first_row, std::size_t count) const {
    constexpr std::uint64_t ones = 0x0101010101010101;
    constexpr std::uint64_t low_bits = ones * 0x7F;
    constexpr std::uint64_t gather_high_bits = 0x0002040810204081;
    std::uint64_t mask = 0;
    std::size_t index = 0;
    for (; index + 8 <= count; index += 8) {
        const std::uint64_t difference = load_little<std::uint64_t>(codes_ + first_row + index) ^ (ones * code);
        const std::uint64_t high_bit_where_equal = ~(((difference & low_bits) + low_bits) | difference | low_bits);
        mask |= (high_bit_where_equal * gather_high_bits) >> 56U << index;
    }
    for (; index < count; ++index) mask |= static_cast<std::uint64_t>(at(first_row + index) == code) << index;
    return mask;
}

bool are_codes_in_order(Bytes codes, std::size_t distinct) {
    std::size_t seen = 0;
    for (; !codes.empty() && seen < distinct; codes = codes.subspan(1)) {
        const auto code = static_cast<std::size_t>(codes[0]);
        if (code > seen) return false;
        if (code == seen) ++seen;
    }
    std::uint8_t highest = 0;
    for (const std::byte code : codes) highest = std::max(highest, static_cast<std::uint8_t>(code));
    return seen == distinct && highest < distinct;
}

std::array<std::size_t, most_codes> count_codes(Bytes codes, std::size_t distinct) {
    constexpr std::size_t most_passes = 8;
    std::array<std::size_t, most_codes> counts{};
    if (distinct > most_passes) {
        for (const std::byte code : codes) ++counts[static_cast<std::size_t>(code)];
    } else {
        for (std::size_t code = 0; code < distinct; ++code)
            counts[code] = count_of(codes, static_cast<std::byte>(code));
    }
    return counts;
}

Renumbering append_renumbered(Buffer& to, Bytes codes) {
    Renumbering used;
    std::array<std::uint8_t, most_codes> new_codes{};
    std::byte* next = to.extend(codes.size());
    for (const std::byte each : codes) {
        const auto code = static_cast<std::uint8_t>(each);
        const bool is_known = used.size != 0 && used.old_codes[new_codes[code]] == code;
        if (!is_known) {
            new_codes[code] = static_cast<std::uint8_t>(used.size);
            used.old_codes[used.size] = code;
            ++used.size;
        }
        *next++ = static_cast<std::byte>(new_codes[code]);
    }
    return used;
}

} // namespace cairn::detail
