#pragma once

#include <cairn/detail/output.hpp>

// How a duration is stored: as s_int64 nanoseconds or double seconds, or else as a list of its own ticks.
// It is also read from a string with a unit.
namespace cairn::detail {

/// The length of a tick in seconds, as a fraction of positive numbers.
struct Tick {
    std::int64_t numerator = 1;
    std::int64_t denominator = 1;
};

/// A whole number of ticks, from an integer of any type.
struct Ticks {
    std::uint64_t magnitude = 0;
    bool is_negative = false;
    Tick tick{};

    template <std::integral Count>
    static constexpr Ticks of(Count count, Tick tick) {
        const auto bits = static_cast<std::uint64_t>(count);
        const bool is_negative = std::cmp_less(count, 0);
        return {is_negative ? 0 - bits : bits, is_negative, tick};
    }
};

/// A time whose count is floating.
struct Seconds {
    double count = 0;
};

/// Nothing unless the ticks can be found again from that number.
std::optional<std::int64_t> nanoseconds_of(const Ticks& ticks);
CAIRN_API void write_ticks(Output& out, std::string_view id, const Ticks& ticks);

/// Writes any stored time as a duration does whose count is of the type `count`.
Result<void> copy_time(Output& out, std::string_view id, const Value& stored, Type count);

/// Reads any stored time into a little-endian number of type `count`, in units of `tick`.
CAIRN_API Result<void> read_time(const Value& stored, Tick tick, Type count, std::byte* result);

} // namespace cairn::detail
