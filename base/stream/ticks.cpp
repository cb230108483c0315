#include <cairn/detail/ticks.hpp>

#include <cairn/detail/access.hpp>

#include "core/number_text.hpp"
#include "stream/scalar.hpp"
#include "stream/time_text.hpp"

#include <cmath>
#include <limits>
#include <numeric>

namespace cairn::detail {
namespace {

constexpr Tick nanosecond{1, 1'000'000'000};
constexpr std::uint64_t most_ticks = std::numeric_limits<std::uint64_t>::max();
constexpr std::uint64_t top_bit = std::uint64_t{1} << 63U;

enum class Rounding : std::uint8_t { refuse, nearest };

std::optional<std::uint64_t> product(std::uint64_t a, std::uint64_t b) {
    return b == 0 || a <= most_ticks / b ? std::optional(a * b) : std::nullopt;
}

/// The same time in other ticks, unless that overflows.
std::optional<Ticks> convert(const Ticks& from, Tick to, Rounding rounding) {
    if (from.magnitude == 0) return Ticks{0, false, to};
    const std::int64_t above = std::gcd(from.tick.numerator, to.numerator);
    const std::int64_t below = std::gcd(from.tick.denominator, to.denominator);
    const auto part = [](std::int64_t number, std::int64_t common) {
        return static_cast<std::uint64_t>(number / common);
    };
    const auto factor = product(part(from.tick.numerator, above), part(to.denominator, below));
    const auto divisor = product(part(from.tick.denominator, below), part(to.numerator, above));
    if (!factor || !divisor) return std::nullopt;

    const auto whole = product(from.magnitude / *divisor, *factor);
    const auto rest = product(from.magnitude % *divisor, *factor);
    if (!whole || !rest) return std::nullopt;
    const std::uint64_t remainder = *rest % *divisor;
    if (remainder != 0 && rounding == Rounding::refuse) return std::nullopt;
    const bool rounds_up = remainder >= *divisor - remainder;
    const std::uint64_t fraction = *rest / *divisor + (rounds_up ? 1 : 0);
    if (*whole > most_ticks - fraction) return std::nullopt;
    return Ticks{*whole + fraction, from.is_negative, to};
}

std::optional<std::int64_t> as_signed(const Ticks& ticks) {
    if (ticks.magnitude > (ticks.is_negative ? top_bit : top_bit - 1)) return std::nullopt;
    return static_cast<std::int64_t>(ticks.is_negative ? 0 - ticks.magnitude : ticks.magnitude);
}

Error time_does_not_fit() { return {ErrorCode::out_of_range, "the time does not fit the duration's type"}; }

template <class Number>
Status store_count_as(Number number, Type count, std::byte* result) {
    std::array<std::byte, sizeof number> bytes{};
    store_little(bytes.data(), number);
    if (convert_number({type_of_scalar<Number>(), bytes}, count, result)) return {};
    return time_does_not_fit();
}

Result<Ticks> ticks_in_list(View list) {
    const Result<std::int64_t> numerator = list.get<std::int64_t>("numerator");
    const Result<std::int64_t> denominator = list.get<std::int64_t>("denominator");
    const Tick tick{numerator.value_or(0), denominator.value_or(0)};
    if (tick.numerator > 0 && tick.denominator > 0) {
        if (const Result<std::int64_t> count = list.get<std::int64_t>("ticks")) return Ticks::of(*count, tick);
        if (const Result<std::uint64_t> count = list.get<std::uint64_t>("ticks")) return Ticks::of(*count, tick);
    }
    return Error(ErrorCode::wrong_type,
                 "wanted a time, found a list that lacks whole ticks, or a numerator and a denominator above 0");
}

/// To the nearest nanosecond. `number` has no exponent. Its two parts are read apart, as a double has too few digits
/// for a date in nanoseconds.
Result<Ticks> ticks_of_decimal(std::string_view number, Tick unit) {
    const std::size_t point = std::min(number.find('.'), number.size());
    const std::size_t first_digit = number.find_first_not_of("+-");
    Ticks whole{0, number.starts_with('-'), unit};
    const std::string_view digits = number.substr(first_digit, point - first_digit);
    if (!digits.empty() && core::parse_number(digits, whole.magnitude) != core::Parsed::ok) return time_does_not_fit();
    double fraction = 0;
    core::parse_number(number.substr(point), fraction);

    // Only nanoseconds are taken to have been rounded, as a sixtieth of a second is.
    const std::optional<std::int64_t> nanoseconds = nanoseconds_of(whole);
    if (!nanoseconds) return fraction == 0 ? Result<Ticks>(whole) : time_does_not_fit();
    const auto unit_size = static_cast<double>(*nanoseconds_of({1, false, unit}));
    Ticks ticks = Ticks::of(*nanoseconds, nanosecond);
    ticks.magnitude += static_cast<std::uint64_t>(std::llround(fraction * unit_size));
    ticks.is_negative = whole.is_negative && ticks.magnitude != 0;
    return ticks;
}

Result<Ticks> ticks_of_real(double count, Tick unit) {
    return std::isfinite(count) ? ticks_of_decimal(core::text_without_exponent(count), unit) : time_does_not_fit();
}

double in_seconds(double count, Tick tick) {
    return count * static_cast<double>(tick.numerator) / static_cast<double>(tick.denominator);
}

double seconds_in(const stream::TimeText& text) {
    double count = 0;
    core::parse_number(text.number, count);
    return in_seconds(count, text.unit);
}

Result<Ticks> ticks_in(const stream::TimeText& text) {
    if (text.number.find_first_not_of("+-.0123456789") == std::string_view::npos)
        return ticks_of_decimal(text.number, text.unit);
    double count = 0;
    core::parse_number(text.number, count);
    return ticks_of_real(count, text.unit);
}

Result<Ticks> stored_ticks(const Value& stored) {
    switch (stored.type) {
    case Type::s_int64: return Ticks::of(load_little<std::int64_t>(stored.bytes.data()), nanosecond);
    case Type::float64: return ticks_of_real(load_little<double>(stored.bytes.data()), Tick{});
    case Type::string: return stream::split_time(text_of(stored.bytes)).and_then(ticks_in);
    case Type::list: return ticks_in_list(Access::view(stored.bytes));
    default: break;
    }
    if (!stream::is_number(stored.type))
        return Error(ErrorCode::wrong_type, "wanted a time, such as \"250ms\", found " + stream::describe(stored.type));
    // Any other number was not written as a time, so its unit is unknown. Zero needs none.
    if (int number = 0; read_scalar(stored, number) && number == 0) return Ticks{};
    const Error error = stream::time_without_unit(stream::scalar_text(stored));
    return error.with_cause(error.cause() + "; for saves in which this was a plain number, add a migration");
}

Status read_whole_ticks(const Ticks& stored, Tick tick, Type count, std::byte* result) {
    const std::optional<Ticks> ticks = convert(stored, tick, Rounding::nearest);
    if (!ticks) return time_does_not_fit();
    // System clocks tick by 1 to 1000 ns, and a time from one must load on another, but not as none at all.
    const bool may_round = tick.numerator <= tick.denominator / 1'000'000 && ticks->magnitude != 0;
    // A sixtieth of a second is stored to the nearest nanosecond.
    const bool was_rounded = stored.tick.numerator == 1 && stored.tick.denominator == nanosecond.denominator;
    const std::optional<Ticks> again = convert(*ticks, stored.tick, was_rounded ? Rounding::nearest : Rounding::refuse);
    if (!may_round && (!again || again->magnitude != stored.magnitude)) {
        const std::string sign = stored.is_negative ? "-" : "";
        const std::string time = sign + std::to_string(stored.magnitude) + " ns";
        return Error(ErrorCode::out_of_range,
                     (was_rounded ? time : "the time") +
                         " is no whole number of the duration's ticks; in text, a time may have a unit, as in \"2s\"");
    }
    if (const std::optional<std::int64_t> number = as_signed(*ticks)) return store_count_as(*number, count, result);
    return ticks->is_negative ? time_does_not_fit() : store_count_as(ticks->magnitude, count, result);
}

Result<double> stored_seconds(const Value& stored) {
    if (stored.type == Type::float64) return load_little<double>(stored.bytes.data());
    if (stored.type == Type::string) return stream::split_time(text_of(stored.bytes)).transform(seconds_in);
    return stored_ticks(stored).transform([](const Ticks& ticks) {
        const double seconds = in_seconds(static_cast<double>(ticks.magnitude), ticks.tick);
        return ticks.is_negative ? -seconds : seconds;
    });
}

} // namespace

std::optional<std::int64_t> nanoseconds_of(const Ticks& ticks) {
    // The usual units are whole nanoseconds, so there is no rounding to check by converting back.
    if (nanosecond.denominator % ticks.tick.denominator == 0) {
        const auto unit = product(static_cast<std::uint64_t>(ticks.tick.numerator),
                                  static_cast<std::uint64_t>(nanosecond.denominator / ticks.tick.denominator));
        const auto magnitude = unit ? product(ticks.magnitude, *unit) : std::nullopt;
        return magnitude ? as_signed({*magnitude, ticks.is_negative}) : std::nullopt;
    }
    const std::optional<Ticks> nanoseconds = convert(ticks, nanosecond, Rounding::nearest);
    if (!nanoseconds) return std::nullopt;
    const std::optional<Ticks> again = convert(*nanoseconds, ticks.tick, Rounding::nearest);
    if (!again || again->magnitude != ticks.magnitude) return std::nullopt;
    return as_signed(*nanoseconds);
}

void write_ticks(Output& out, std::string_view id, const Ticks& ticks) {
    if (const std::optional<std::int64_t> nanoseconds = nanoseconds_of(ticks)) {
        out.scalar(id, *nanoseconds);
        return;
    }
    if (!out.open(id, Type::list)) return;
    if (const std::optional<std::int64_t> count = as_signed(ticks)) {
        out.scalar("ticks", *count);
    } else {
        out.scalar("ticks", ticks.magnitude);
    }
    out.scalar("numerator", ticks.tick.numerator);
    out.scalar("denominator", ticks.tick.denominator);
    out.close();
}

Status copy_time(Output& out, std::string_view id, const Value& stored, Type count) {
    if (stream::is_real(count))
        return stored_seconds(stored).transform([&](double seconds) { out.scalar(id, seconds); });
    return stored_ticks(stored).transform([&](const Ticks& ticks) { write_ticks(out, id, ticks); });
}

Status read_time(const Value& stored, Tick tick, Type count, std::byte* result) {
    if (stream::is_real(count)) {
        return stored_seconds(stored).and_then([&](double seconds) {
            return store_count_as(seconds * static_cast<double>(tick.denominator) / static_cast<double>(tick.numerator),
                                  count, result);
        });
    }
    return stored_ticks(stored).and_then(
        [&](const Ticks& ticks) { return read_whole_ticks(ticks, tick, count, result); });
}

} // namespace cairn::detail
