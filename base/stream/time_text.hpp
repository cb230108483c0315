#pragma once

#include <cairn/detail/ticks.hpp>

// A time as text: a number and its unit, such as "250ms".
namespace cairn::stream {

struct TimeText {
    std::string_view number;
    detail::Tick unit;
};

/// The number isn't parsed yet. An infinity and a NaN need no unit.
Result<TimeText> split_time(std::string_view text);

/// In the largest unit of which it is a whole number.
std::string nanoseconds_text(std::int64_t nanoseconds);
std::string seconds_text(double seconds);

/// The error for a number whose unit is unknown.
Error time_without_unit(std::string_view number);

} // namespace cairn::stream
