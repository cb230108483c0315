#include "schema/numbers.hpp"

#include <cairn/detail/access.hpp>

#include "stream/scalar.hpp"

#include <cmath>

namespace cairn::schema {
namespace {

using detail::read_scalar;
using detail::Ticks;

bool is_signed(Type type) {
    return type == Type::s_int8 || type == Type::s_int16 || type == Type::s_int32 || type == Type::s_int64;
}

/// The bits of an integer beside its sign, or of a real's significand.
std::uint64_t digits_of(const StoredType& type) {
    if (stream::is_real(type.number)) return type.number == Type::float32 ? 24 : 53;
    const std::uint64_t bits = type.bits != 0 ? type.bits : 8 * detail::scalar_width(type.number);
    return is_signed(type.number) ? bits - 1 : bits;
}

std::uint64_t largest_of(const StoredType& integer) {
    return digits_of(integer) == 64 ? unbounded : (std::uint64_t{1} << digits_of(integer)) - 1;
}

bool fits_bits(const Value& integer, const StoredType& type) {
    if (std::uint64_t number = 0; read_scalar(integer, number)) return number <= largest_of(type);
    std::int64_t negative = 0;
    return read_scalar(integer, negative) && static_cast<std::uint64_t>(-(negative + 1)) <= largest_of(type);
}

/// A 64-bit integer may be rounded.
double approximately(const Value& number) {
    if (std::int64_t whole = 0; read_scalar(number, whole)) return static_cast<double>(whole);
    if (std::uint64_t whole = 0; read_scalar(number, whole)) return static_cast<double>(whole);
    double real = 0;
    return read_scalar(number, real) ? real : std::nan("");
}

/// A range up to 0.1 takes the float that is nearest to 0.1.
Value rounded_as(Type type, const Value& bound, stream::ScalarBytes& room) {
    if (type != Type::float32 || !detail::convert_number(bound, type, room.data())) return bound;
    return {type, Bytes(room).first(sizeof(float))};
}

bool lies_in(const Value& number, const Range& range) {
    stream::ScalarBytes room{};
    return !std::isnan(approximately(number)) && !is_less(number, rounded_as(number.type, range.minimum, room)) &&
           !is_less(rounded_as(number.type, range.maximum, room), number);
}

std::string outside(const Range& range) {
    const std::string minimum = stream::scalar_text(range.minimum);
    const std::string maximum = stream::scalar_text(range.maximum);
    if (std::isinf(approximately(range.maximum))) return "below the minimum of " + minimum;
    if (std::isinf(approximately(range.minimum))) return "above the maximum of " + maximum;
    return "outside the range " + minimum + " to " + maximum;
}

bool loads_exactly(const Ticks& ticks, const StoredType& to) {
    Writer writer;
    detail::write_ticks(detail::Access::output(writer), {}, ticks);
    const Block stored = writer.finish().value_or(Block());
    stream::ScalarBytes count{};
    return !stored.view().empty() &&
           detail::read_time(detail::value_of(*stored.view().begin()), to.tick, to.number, count.data());
}

bool holds_all_times_of(const StoredType& to, const StoredType& from) {
    const auto length = [](detail::Tick tick) {
        return static_cast<double>(tick.numerator) / static_cast<double>(tick.denominator);
    };
    // A real count in other ticks is rounded, which only a double makes harmless.
    if (stream::is_real(to.number))
        return digits_of(from) <= digits_of(to) && (to.number == Type::float64 || length(to.tick) == length(from.tick));
    if (stream::is_real(from.number) || length(to.tick) > length(from.tick)) return false;
    const std::uint64_t largest = largest_of(from);
    return loads_exactly({1, false, from.tick}, to) && loads_exactly({largest, false, from.tick}, to) &&
           (!is_signed(from.number) || loads_exactly({largest + 1, true, from.tick}, to));
}

} // namespace

bool is_less(const Value& a, const Value& b) {
    if (std::int64_t x = 0, y = 0; read_scalar(a, x) && read_scalar(b, y)) return x < y;
    if (std::uint64_t x = 0, y = 0; read_scalar(a, x) && read_scalar(b, y)) return x < y;
    return approximately(a) < approximately(b);
}

Status check_scalar(const Value& value, const StoredType& type, const Range* range) {
    stream::ScalarBytes converted{};
    Value loaded = value;
    if (value.type != type.number) {
        if (!detail::convert_number(value, type.number, converted.data())) return detail::mismatch(value, type.number);
        loaded = {type.number, Bytes(converted).first(detail::scalar_width(type.number))};
    }
    if (type.bits != 0 && !fits_bits(loaded, type)) {
        return Error(ErrorCode::out_of_range, stream::scalar_text(loaded) + " does not fit a bit-field of " +
                                                  std::to_string(type.bits) + " bits");
    }
    if (range == nullptr || !type.is_number() || lies_in(loaded, *range)) return {};
    return Error(ErrorCode::out_of_range, stream::scalar_text(loaded) + " is " + outside(*range));
}

std::pair<stream::Scalar, stream::Scalar> bounds_of(const StoredType& integer) {
    const std::int64_t least = is_signed(integer.number) ? -static_cast<std::int64_t>(largest_of(integer)) - 1 : 0;
    return {stream::Scalar::of(least), stream::Scalar::of(largest_of(integer))};
}

bool holds_all_of(const StoredType& to, const StoredType& from) {
    if (from.kind == Kind::duration) return holds_all_times_of(to, from);
    if (!from.is_number() || !to.is_number()) return from.number == to.number;
    if (digits_of(from) > digits_of(to)) return false;
    if (stream::is_real(to.number)) return true;
    return !stream::is_real(from.number) && (is_signed(to.number) || !is_signed(from.number));
}

} // namespace cairn::schema
