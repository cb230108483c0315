#pragma once

#include <cairn/detail/buffer.hpp>
#include <cairn/detail/columns/column.hpp>

// What dictionaries and unions both do with their codes.
namespace cairn::detail {

/// Whether the codes are the numbers below `distinct`, all of them, first occurring in that order.
bool are_codes_in_order(Bytes codes, std::size_t distinct);

/// `count_of` is fastest on multiples of this.
constexpr std::size_t codes_counted_at_once = 224;
std::size_t count_of(Bytes codes, std::byte wanted);
/// How often each code occurs, among codes that are all below `distinct`.
std::array<std::size_t, most_codes> count_codes(Bytes codes, std::size_t distinct);

/// The codes that occur in a slice.
struct Renumbering {
    std::size_t size = 0;
    /// By new code.
    std::array<std::uint8_t, most_codes> old_codes{};
};

/// Appends the codes, numbered anew in order of first occurrence.
Renumbering append_renumbered(Buffer& to, Bytes codes);

} // namespace cairn::detail
