#include "patch/arithmetic.hpp"

#include "core/number_text.hpp"
#include "patch/instructions.hpp"
#include "stream/scalar.hpp"

#include <cmath>

namespace cairn::edit {
namespace {

using stream::Scalar;

/// Any integer of 64 bits, signed or not.
struct WideInteger {
    bool is_negative = false;
    std::uint64_t magnitude = 0;

    /// Nothing unless the number is whole.
    static std::optional<WideInteger> of(const Value& number) {
        if (std::uint64_t positive = 0; detail::read_scalar(number, positive)) return WideInteger{false, positive};
        std::int64_t negative = 0;
        if (!detail::read_scalar(number, negative)) return std::nullopt;
        return WideInteger{true, 0 - static_cast<std::uint64_t>(negative)};
    }

    /// Nothing if no type holds it.
    [[nodiscard]] std::optional<Scalar> scalar() const {
        if (!is_negative || magnitude == 0) return Scalar::of(magnitude);
        if (magnitude > std::uint64_t{1} << 63U) return std::nullopt;
        return Scalar::of(static_cast<std::int64_t>(0 - magnitude));
    }
};

// These give nothing past 64 bits.

std::optional<Scalar> exact_sum(WideInteger a, WideInteger b) {
    if (a.magnitude < b.magnitude) std::swap(a, b);
    if (a.is_negative != b.is_negative) return WideInteger{a.is_negative, a.magnitude - b.magnitude}.scalar();
    if (a.magnitude > UINT64_MAX - b.magnitude) return std::nullopt;
    return WideInteger{a.is_negative, a.magnitude + b.magnitude}.scalar();
}

std::optional<Scalar> exact_product(WideInteger a, WideInteger b) {
    if (b.magnitude != 0 && a.magnitude > UINT64_MAX / b.magnitude) return std::nullopt;
    return WideInteger{a.is_negative != b.is_negative, a.magnitude * b.magnitude}.scalar();
}

/// The number that was typed, so that the float 1.1 isn't 1.10000002.
double typed_real(const Value& number) {
    double real = 0;
    return core::parse_number(stream::scalar_text(number), real) == core::Parsed::ok ? real : NAN;
}

/// Drops the noise of binary fractions, as in 100 times 1.1.
double without_noise(double number) {
    constexpr double kept_digits = 12;
    constexpr double largest_exact_power = 22;
    constexpr double noise = 4 * std::numeric_limits<double>::epsilon();
    const double places = kept_digits - std::ceil(std::log10(std::abs(number)));
    if (places < 1 || places > largest_exact_power) return number;
    const double scale = std::pow(10.0, places);
    const double shorter = std::round(number * scale) / scale;
    return std::abs(number - shorter) <= std::abs(number) * noise ? shorter : number;
}

/// Nothing if the result is no number, or digits of an integer would be lost.
std::optional<Scalar> operate(const Scalar& number, const Node& instruction) {
    const Value operand{instruction.type(), instruction.bytes()};
    const bool is_sum = instruction.id == detail::add_id;
    if (stream::is_integer(number.type)) {
        const WideInteger own = *WideInteger::of(number.value());
        if (const std::optional<WideInteger> other = WideInteger::of(operand))
            return is_sum ? exact_sum(own, *other) : exact_product(own, *other);
        if (own.magnitude > std::uint64_t{1} << 53U) return std::nullopt;
    }
    const double own = typed_real(number.value());
    const double result = is_sum ? own + typed_real(operand) : own * typed_real(operand);
    return std::isfinite(result) ? std::optional(Scalar::of(without_noise(result))) : std::nullopt;
}

std::optional<Scalar> converted(const Value& number, Type type) {
    Scalar result{type};
    return detail::convert_number(number, type, result.bytes.data()) ? std::optional(result) : std::nullopt;
}

/// In the type that the game declares. Nothing if that doesn't hold it.
std::optional<Scalar> in_declared_type(const Scalar& number, Type type) {
    if (stream::is_integer(number.type) && stream::is_integer(type)) return converted(number.value(), type);
    const double real = typed_real(number.value());
    const Scalar result = Scalar::of(stream::is_integer(type) ? std::round(real) : real);
    return converted(result.value(), type);
}

/// In the type that it was stored in, or else in a wider one.
Scalar in_stored_type(const Scalar& number, Type stored) {
    if (const std::optional<Scalar> same = converted(number.value(), stored)) return *same;
    const bool is_whole = stream::is_integer(number.type);
    return is_whole ? converted(number.value(), Type::s_int64).value_or(number) : number;
}

/// It keeps its origin.
Node with_scalar(Node node, const Scalar& number) {
    NodeAccess::type(node) = number.type;
    NodeAccess::value(node) = std::make_shared<const std::string>(text_of(number.value().bytes));
    return node;
}

} // namespace

Result<Node> calculate(const Node& target, const Node& patch, std::optional<Type> type,
                       std::optional<Type> fraction_type) {
    if (const Status alone = check_stands_alone(patch, {detail::multiply_id, detail::add_id}); !alone)
        return alone.error();
    if (!stream::is_number(target.type()))
        return error_at(patch, ErrorCode::wrong_type,
                        "wanted a number to calculate with, but " + file_of(target).name + " has " +
                            stream::describe(target.type()));
    std::optional<Scalar> number = Scalar{target.type()};
    std::ranges::copy(target.bytes(), number->bytes.begin());
    Node last;
    for (const std::string_view id : {detail::multiply_id, detail::add_id}) {
        std::optional<Node> operand = record_in(patch, id);
        if (!operand) continue;
        if (!stream::is_number(operand->type()))
            return error_at(*operand, ErrorCode::wrong_type,
                            "wanted a number, found " + stream::describe(operand->type()));
        number = operate(*number, *operand);
        if (!number) return error_at(patch, ErrorCode::out_of_range, "gives a result that is too large to be exact");
        last = std::move(*operand);
    }
    if (fraction_type && stream::is_real(number->type) && !converted(number->value(), Type::s_int64))
        type = fraction_type;
    if (!type || !stream::is_number(*type)) return with_scalar(std::move(last), in_stored_type(*number, target.type()));
    if (const std::optional<Scalar> typed = in_declared_type(*number, *type))
        return with_scalar(std::move(last), *typed);
    return error_at(patch, ErrorCode::out_of_range,
                    "turns " + target.text() + " into " + stream::scalar_text(number->value()) +
                        ", which does not fit " + stream::describe(*type));
}

Node as_integer_type(Node number, Type type) {
    if (number.type() == type || !stream::is_integer(number.type()) || !stream::is_integer(type)) return number;
    const std::optional<Scalar> same = converted({number.type(), number.bytes()}, type);
    return same ? with_scalar(std::move(number), *same) : number;
}

} // namespace cairn::edit
