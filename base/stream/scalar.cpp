#include "stream/scalar.hpp"

#include <cairn/detail/scalar.hpp>

#include "core/number_text.hpp"
#include "core/text.hpp"

#include <cmath>
#include <limits>
#include <utility>

namespace cairn {
namespace {

using core::Parsed;

/// Calls `visit` with a zero of the C++ type for `type`, which must be a number's.
template <class Visit>
auto with_number_type(Type type, Visit visit) {
    switch (type) {
    case Type::u_int8: return visit(std::uint8_t{});
    case Type::s_int8: return visit(std::int8_t{});
    case Type::u_int16: return visit(std::uint16_t{});
    case Type::s_int16: return visit(std::int16_t{});
    case Type::u_int32: return visit(std::uint32_t{});
    case Type::s_int32: return visit(std::int32_t{});
    case Type::u_int64: return visit(std::uint64_t{});
    case Type::s_int64: return visit(std::int64_t{});
    case Type::float32: return visit(float{});
    default: return visit(double{});
    }
}

/// The type that a `T` is parsed and printed as.
template <class T>
using Widest = std::conditional_t<std::is_floating_point_v<T>, T,
                                  std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>>;

template <class Integer, class Real>
bool is_whole_and_in_range(Real number) {
    const Real past_largest = std::ldexp(Real{1}, std::numeric_limits<Integer>::digits);
    const Real smallest = std::is_signed_v<Integer> ? -past_largest : 0;
    return number >= smallest && number < past_largest && std::trunc(number) == number;
}

template <class To, class From>
bool fits(From number) {
    if constexpr (std::is_integral_v<To> && std::is_integral_v<From>) {
        return std::in_range<To>(number);
    } else if constexpr (std::is_integral_v<To>) {
        return is_whole_and_in_range<To>(number);
    } else if constexpr (std::is_integral_v<From>) {
        const auto real = static_cast<To>(number);
        return is_whole_and_in_range<From>(real) && static_cast<From>(real) == number;
    } else {
        const auto rounded = static_cast<To>(number);
        return std::isinf(rounded) == std::isinf(number) && (rounded == 0) == (number == 0);
    }
}

Parsed parse_bool(std::string_view text, std::byte& value) {
    text = core::trim(text);
    const bool is_true = text == "1" || core::equal_ignoring_case(text, "true");
    value = std::byte{is_true};
    if (is_true || text == "0" || core::equal_ignoring_case(text, "false")) return Parsed::ok;
    return Parsed::not_a_number;
}

Error does_not_fit(const std::string& number, Type type) {
    return {ErrorCode::out_of_range, number + " does not fit " + stream::describe(type)};
}

Error text_out_of_range(Type type, std::string_view text) {
    const std::string in_quotes = core::quoted(text);
    const Error error = does_not_fit(in_quotes.substr(1, in_quotes.size() - 2), type);
    const bool is_unsigned = with_number_type(type, [](auto zero) { return std::is_unsigned_v<decltype(zero)>; });
    if (is_unsigned && text.starts_with('-'))
        return error.with_cause(error.cause() + ": negative, and the type is unsigned");
    return error.with_cause(error.cause() + ": out of range");
}

Error text_is_no_scalar(Type type, std::string_view text) {
    std::string cause = "wanted " + stream::describe(type);
    if (type == Type::boolean) cause += " (0, 1, true or false)";
    cause += ", found " + (text.empty() ? "nothing" : core::quoted(text));
    if (stream::is_real(type) && text.find(',') != std::string_view::npos) {
        cause += "; write a point, not a decimal comma";
    }
    return {ErrorCode::damaged, cause};
}

} // namespace

bool detail::convert_number(const Value& from, Type to, std::byte* result) {
    if (!stream::is_number(from.type) || !stream::is_number(to)) return false;
    return with_number_type(from.type, [&]<class From>(From) {
        const auto number = static_cast<Widest<From>>(load_little<From>(from.bytes.data()));
        return with_number_type(to, [&]<class To>(To) {
            if (!fits<To>(number)) return false;
            store_little(result, static_cast<To>(number));
            return true;
        });
    });
}

Error detail::mismatch(const Value& found, Type wanted) {
    if (stream::is_number(found.type) && stream::is_number(wanted)) {
        return does_not_fit(stream::scalar_text(found), wanted);
    }
    std::string cause = "wanted " + stream::describe(wanted) + ", found " + stream::describe(found.type);
    if (stream::is_listable(found.type)) cause += ' ' + stream::scalar_text(found);
    if (found.type == Type::string) cause += ' ' + core::quoted(text_of(found.bytes));
    return {ErrorCode::wrong_type, cause};
}

char* stream::write_scalar(char* to, Type type, const std::byte* value) {
    return with_number_type(type == Type::boolean ? Type::u_int8 : type, [&]<class T>(T) {
        return core::write_number(to, static_cast<Widest<T>>(load_little<T>(value)));
    });
}

std::string stream::scalar_text(const Value& value) {
    std::array<char, core::longest_number> text{};
    return {text.data(), write_scalar(text.data(), value.type, value.bytes.data())};
}

Status stream::parse_scalar(Type type, std::string_view text, ScalarBytes& value) {
    const auto parse_number = [&]<class T>(T) {
        Widest<T> number{};
        const Parsed parsed = core::parse_number(text, number);
        if constexpr (std::is_integral_v<T>) {
            if (parsed == Parsed::ok && !std::in_range<T>(number)) return Parsed::out_of_range;
        }
        store_little(value.data(), static_cast<T>(number));
        return parsed;
    };
    const Parsed parsed = type == Type::boolean ? parse_bool(text, value[0]) : with_number_type(type, parse_number);
    if (parsed == Parsed::ok) return {};
    if (parsed == Parsed::out_of_range) return text_out_of_range(type, core::trim(text));
    return text_is_no_scalar(type, core::trim(text));
}

} // namespace cairn
