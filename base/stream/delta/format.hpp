#pragma once

#include <cairn/detail/buffer.hpp>

#include <array>
#include <optional>

// The layout of a delta. See docs/format.md.
namespace cairn::stream::delta {

inline constexpr std::string_view magic = "CAIRN\2D";
/// The magic, and the number of bytes that follow the head.
inline constexpr std::size_t head_bytes = magic.size() + 4;
/// The CRC-32.
inline constexpr std::size_t trailer_bytes = 4;

/// The most that the two areas of a delta may hold together, for a result of this size.
constexpr std::uint64_t largest_areas(std::uint64_t result_size) { return result_size + 8; }

/// A step of the script is a varint: its number above its kind.
enum class Step : std::uint8_t { copy, add, insert, control };
inline constexpr unsigned step_bits = 2;

/// The numbers of a control step. Those below `seek` set the width to 1, 2, 4 or 8.
enum class Control : std::uint8_t { seek = 4, recode, end_recode };

/// The new code for each old one.
using CodeMap = std::array<std::byte, 256>;

constexpr CodeMap same_codes() {
    CodeMap codes{};
    for (std::size_t code = 0; code < codes.size(); ++code) codes[code] = static_cast<std::byte>(code);
    return codes;
}

constexpr std::byte sum(std::byte a, std::byte b) {
    return static_cast<std::byte>(static_cast<unsigned>(a) + static_cast<unsigned>(b));
}
constexpr std::byte difference(std::byte a, std::byte b) {
    return static_cast<std::byte>(static_cast<unsigned>(a) - static_cast<unsigned>(b));
}

/// Seven bits a byte, the lowest first. The top bit says that more follow.
inline void append_varint(detail::Buffer& to, std::uint64_t number) {
    for (; number >= 0x80; number >>= 7U) *to.extend(1) = static_cast<std::byte>(number | 0x80U);
    *to.extend(1) = static_cast<std::byte>(number);
}

/// Nothing if it is cut short, or has more than five bytes.
inline std::optional<std::uint64_t> take_varint(Bytes& rest) {
    std::uint64_t number = 0;
    for (unsigned shift = 0; shift < 35 && !rest.empty(); shift += 7) {
        const auto byte = static_cast<std::uint64_t>(rest[0]);
        rest = rest.subspan(1);
        number |= (byte & 0x7FU) << shift;
        if (byte < 0x80) return number;
    }
    return std::nullopt;
}

} // namespace cairn::stream::delta
