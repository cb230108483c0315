#include "backend/binary/entropy.hpp"

#include <bit>
#include <numeric>

namespace cairn::backend {
namespace {

/// The logarithm to base 2, digit by digit.
constexpr std::size_t logarithm(std::uint64_t number) {
    const auto whole = static_cast<unsigned>(std::bit_width(number)) - 1;
    std::uint64_t mantissa = number << 16U >> whole;
    std::size_t result = whole * one_bit;
    for (std::size_t digit = one_bit / 2; digit != 0; digit /= 2) {
        mantissa = mantissa * mantissa >> 16U;
        if (mantissa < std::uint64_t{2} << 16U) continue;
        mantissa /= 2;
        result += digit;
    }
    return result;
}

constexpr auto logarithms = [] {
    std::array<std::uint16_t, largest_histogram + 1> table{};
    for (std::size_t number = 1; number < table.size(); ++number)
        table[number] = static_cast<std::uint16_t>(logarithm(number));
    return table;
}();

} // namespace

std::size_t information_in(const Histogram& counts) {
    // The Miller-Madow term makes up for the values that a small sample misses.
    constexpr std::size_t for_each_value_seen = one_bit * 72 / 100;
    const std::size_t size = std::accumulate(counts.begin(), counts.end(), std::size_t{0});
    std::size_t information = 0;
    for (const std::size_t count : counts) {
        if (count != 0) information += count * (logarithms[size] - logarithms[count]) + for_each_value_seen;
    }
    return information;
}

} // namespace cairn::backend
