#include <cairn/detail/reflect/standard_adapters.hpp>

#include "core/text.hpp"
#include "core/unicode.hpp"
#include "stream/types.hpp"

#include <cmath>
#include <limits>

namespace cairn::detail {
namespace {

constexpr double nanoseconds_a_second = 1e9;

/// `value * numerator / denominator`, rounded to the nearest, unless that overflows.
std::optional<std::int64_t> scale(std::int64_t value, std::int64_t numerator, std::int64_t denominator) {
    constexpr std::int64_t largest = std::numeric_limits<std::int64_t>::max();
    if (numerator == denominator) return value;
    if (value < -largest) return std::nullopt;
    const std::int64_t whole = std::abs(value) / denominator;
    const std::int64_t rest = std::abs(value) % denominator;
    if (rest > (largest - denominator / 2) / numerator) return std::nullopt;
    const std::int64_t fraction = (rest * numerator + denominator / 2) / denominator;
    if (whole > (largest - fraction) / numerator) return std::nullopt;
    return (whole * numerator + fraction) * (value < 0 ? -1 : 1);
}

/// Any other number was not written as a time, so its unit is unknown.
Error not_a_time(const Record& stored) {
    return {ErrorCode::wrong_type,
            "wanted a time, as s_int64 nanoseconds or double seconds, found " + stream::describe(stored.type())};
}

Result<std::int64_t> read_nanoseconds(const Record& stored) {
    if (stored.type() == Type::s_int64) return stored.as<std::int64_t>();
    if (stored.type() != Type::float64) return not_a_time(stored);
    const double nanoseconds = *stored.as<double>() * nanoseconds_a_second;
    if (std::isnan(nanoseconds) || std::abs(nanoseconds) >= 0x1p63) return duration_does_not_fit();
    return std::llround(nanoseconds);
}

} // namespace

Error duration_does_not_fit() {
    return {ErrorCode::out_of_range, "the time does not fit between its own unit and 64 bits of nanoseconds"};
}

Result<std::int64_t> ticks_to_nanoseconds(std::int64_t ticks, Tick tick) {
    const std::optional<std::int64_t> nanoseconds = scale(ticks, tick.numerator, tick.denominator);
    if (!nanoseconds || scale(*nanoseconds, tick.denominator, tick.numerator) != ticks) return duration_does_not_fit();
    return *nanoseconds;
}

Result<std::int64_t> read_ticks(const Record& stored, Tick tick) {
    return read_nanoseconds(stored).and_then([&](std::int64_t nanoseconds) -> Result<std::int64_t> {
        const std::optional<std::int64_t> ticks = scale(nanoseconds, tick.denominator, tick.numerator);
        // System clocks tick by 1 to 1000 ns, and a time from one must load on another.
        const bool may_round = tick.numerator / tick.denominator <= 1000;
        if (ticks && (may_round || scale(*ticks, tick.numerator, tick.denominator) == nanoseconds)) return *ticks;
        return Error(ErrorCode::out_of_range,
                     std::to_string(nanoseconds) + " ns is no whole number of the duration's ticks");
    });
}

Result<double> read_seconds(const Record& stored) {
    if (stored.type() == Type::float64) return stored.as<double>();
    return read_nanoseconds(stored).transform(
        [](std::int64_t count) { return static_cast<double>(count) / nanoseconds_a_second; });
}

Status check_utf8(std::string_view text) {
    if (core::is_utf8(text)) return {};
    return Error(ErrorCode::damaged, "wanted UTF-8, found " + core::quoted(text));
}

} // namespace cairn::detail
