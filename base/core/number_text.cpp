#include "core/number_text.hpp"

#include "core/text.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <limits>

#ifdef CAIRN_USE_FAST_FLOAT
#include <fast_float/fast_float.h>
#endif

namespace cairn::core {
namespace {

#ifdef CAIRN_USE_FAST_FLOAT
namespace real_parser = fast_float;
#else
namespace real_parser = std;
#endif

/// The IEEE 754 layout. Working on bits keeps NaNs whole, under -ffast-math too.
template <class Real>
struct Layout {
    using Bits = std::conditional_t<sizeof(Real) == 4, std::uint32_t, std::uint64_t>;
    static constexpr Bits sign = Bits{1} << (sizeof(Real) * 8 - 1);
    static constexpr Bits quiet = Bits{1} << (std::numeric_limits<Real>::digits - 2);
    static constexpr Bits infinity = (sign - 1) & ~(quiet * 2 - 1);
    static constexpr Bits plain_nan = infinity | quiet;

    static bool is_nan(Bits bits) { return (bits & ~sign) > infinity; }
};

/// Takes white space and a sign off `text`, and says whether it was a minus.
bool take_sign(std::string_view& text) {
    text = trim(text);
    const bool is_negative = text.starts_with('-');
    if (is_negative || text.starts_with('+')) text.remove_prefix(1);
    return is_negative;
}

template <class Unsigned>
Parsed parse_digits(std::string_view text, Unsigned& number, int base) {
    const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), number, base);
    if (end != text.data() + text.size() || problem == std::errc::invalid_argument) return Parsed::not_a_number;
    return problem == std::errc() ? Parsed::ok : Parsed::out_of_range;
}

template <class Real>
Parsed parse_named_real(std::string_view text, typename Layout<Real>::Bits& bits) {
    constexpr std::string_view payload_start = "nan(0x";
    if (equal_ignoring_case(text, "inf") || equal_ignoring_case(text, "infinity")) {
        bits = Layout<Real>::infinity;
    } else if (equal_ignoring_case(text, "nan")) {
        bits = Layout<Real>::plain_nan;
    } else if (equal_ignoring_case(text.substr(0, payload_start.size()), payload_start) && text.ends_with(')')) {
        const std::string_view digits = text.substr(payload_start.size(), text.size() - payload_start.size() - 1);
        if (parse_digits(digits, bits, 16) != Parsed::ok || !Layout<Real>::is_nan(bits)) return Parsed::not_a_number;
    } else {
        return Parsed::not_a_number;
    }
    return Parsed::ok;
}

template <class Real>
Parsed parse_decimal_real(std::string_view text, typename Layout<Real>::Bits& bits) {
    Real number = 0;
    const auto [end, problem] = real_parser::from_chars(text.data(), text.data() + text.size(), number);
    if (end != text.data() + text.size() || problem == std::errc::invalid_argument) return Parsed::not_a_number;
    bits = std::bit_cast<typename Layout<Real>::Bits>(number);
    // Parsers differ on whether they report these two.
    const bool underflows = bits == 0 && text.find_first_of("123456789") < text.find_first_of("eE");
    const bool overflows = bits == Layout<Real>::infinity;
    if (problem != std::errc() || underflows || overflows) return Parsed::out_of_range;
    return Parsed::ok;
}

template <class Real>
Parsed parse_real(std::string_view text, Real& number) {
    const bool is_negative = take_sign(text);
    if (text.empty()) return Parsed::not_a_number;
    typename Layout<Real>::Bits bits = 0;
    const bool is_decimal = is_digit(text.front()) || text.front() == '.';
    const Parsed parsed = is_decimal ? parse_decimal_real<Real>(text, bits) : parse_named_real<Real>(text, bits);
    number = std::bit_cast<Real>(is_negative ? bits | Layout<Real>::sign : bits);
    return parsed;
}

template <class Real>
char* write_real(char* to, Real number) {
    const auto bits = std::bit_cast<typename Layout<Real>::Bits>(number);
    if (!Layout<Real>::is_nan(bits)) return std::to_chars(to, to + longest_number, number).ptr;
    const std::string text = bits == Layout<Real>::plain_nan ? "nan" : "nan(0x" + to_hex(bits) + ")";
    return std::copy(text.begin(), text.end(), to);
}

/// "125" for "-0.01250e7".
std::string significant_digits(std::string_view text) {
    std::string digits;
    for (const char c : text.substr(0, text.find_first_of("eE"))) {
        if (is_digit(c) && (c != '0' || !digits.empty())) digits += c;
    }
    digits.erase(digits.find_last_not_of('0') + 1);
    return digits;
}

template <class... Format>
bool has_digits_of(std::string_view text, double number, Format... format) {
    std::array<char, std::numeric_limits<double>::max_exponent10 + 3> room{};
    char* end = std::to_chars(room.data(), room.data() + room.size(), number, format...).ptr;
    return significant_digits(text) == significant_digits({room.data(), end});
}

} // namespace

Parsed parse_number(std::string_view text, std::uint64_t& number) {
    const bool is_negative = take_sign(text);
    const Parsed parsed = parse_digits(text, number, 10);
    if (parsed == Parsed::ok && is_negative && number != 0) return Parsed::out_of_range;
    return parsed;
}

Parsed parse_number(std::string_view text, std::int64_t& number) {
    const bool is_negative = take_sign(text);
    std::uint64_t magnitude = 0;
    if (const Parsed parsed = parse_digits(text, magnitude, 10); parsed != Parsed::ok) return parsed;
    if (magnitude > (std::uint64_t{1} << 63) - (is_negative ? 0 : 1)) return Parsed::out_of_range;
    number = static_cast<std::int64_t>(is_negative ? 0 - magnitude : magnitude);
    return Parsed::ok;
}

Parsed parse_number(std::string_view text, float& number) { return parse_real(text, number); }
Parsed parse_number(std::string_view text, double& number) { return parse_real(text, number); }

char* write_number(char* to, std::int64_t number) { return std::to_chars(to, to + longest_number, number).ptr; }
char* write_number(char* to, std::uint64_t number) { return std::to_chars(to, to + longest_number, number).ptr; }
char* write_number(char* to, float number) { return write_real(to, number); }
char* write_number(char* to, double number) { return write_real(to, number); }

std::string text_without_exponent(double number) {
    using Limits = std::numeric_limits<double>;
    std::array<char, std::size_t{2} * Limits::max_exponent10> room{};
    return {room.data(), std::to_chars(room.data(), room.data() + room.size(), number, std::chars_format::fixed).ptr};
}

bool spells_exactly(std::string_view text, double number) {
    return has_digits_of(text, number, std::chars_format::fixed, 0);
}
bool spells_shortest(std::string_view text, double number) {
    return has_digits_of(text, number, std::chars_format::scientific);
}

} // namespace cairn::core
