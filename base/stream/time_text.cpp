#include "stream/time_text.hpp"

#include "core/number_text.hpp"
#include "core/text.hpp"
#include "stream/scalar.hpp"

#include <numeric>

namespace cairn::stream {
namespace {

struct Unit {
    std::string_view name;
    std::int64_t nanoseconds;
};

constexpr std::int64_t nanoseconds_a_second = 1'000'000'000;

/// From the largest down. The last two are the micro sign and the Greek letter, which are only read.
constexpr std::array<Unit, 9> units{{{"d", 86'400 * nanoseconds_a_second},
                                     {"h", 3'600 * nanoseconds_a_second},
                                     {"min", 60 * nanoseconds_a_second},
                                     {"s", nanoseconds_a_second},
                                     {"ms", 1'000'000},
                                     {"us", 1'000},
                                     {"ns", 1},
                                     {"\xC2\xB5s", 1'000},
                                     {"\xCE\xBCs", 1'000}}};

bool is_real_number(std::string_view text) {
    double unused = 0;
    return core::parse_number(text, unused) == core::Parsed::ok;
}

/// For the text of a number: whether it is no infinity and no NaN.
bool is_finite_text(std::string_view number) { return number.find_first_of("nN") == std::string_view::npos; }

} // namespace

Result<TimeText> split_time(std::string_view text) {
    text = core::trim(text);
    if (is_real_number(text))
        return is_finite_text(text) ? Result<TimeText>(time_without_unit(text)) : TimeText{text, {}};
    for (const auto& [name, nanoseconds] : units) {
        if (!text.ends_with(name)) continue;
        const std::string_view number = core::trim(text.substr(0, text.size() - name.size()));
        const std::int64_t common = std::gcd(nanoseconds, nanoseconds_a_second);
        if (is_real_number(number)) return TimeText{number, {nanoseconds / common, nanoseconds_a_second / common}};
    }
    return Error(ErrorCode::wrong_type,
                 "wanted a time, which is a number and one of the units ns, us, ms, s, min, h and d, found " +
                     core::quoted(text));
}

std::string nanoseconds_text(std::int64_t nanoseconds) {
    if (nanoseconds == 0) return "0s";
    const Unit& unit =
        *std::ranges::find_if(units, [&](const Unit& each) { return nanoseconds % each.nanoseconds == 0; });
    return std::to_string(nanoseconds / unit.nanoseconds).append(unit.name);
}

std::string seconds_text(double seconds) {
    const Scalar scalar = Scalar::of(seconds);
    const std::string number = scalar_text(scalar.value());
    return is_finite_text(number) ? number + 's' : number;
}

Error time_without_unit(std::string_view number) {
    const auto with = [&](std::string_view unit) { return core::quoted(std::string(number).append(unit)); };
    return {ErrorCode::ambiguous, "this time has no unit; write the string " + with("s") + " for seconds, " +
                                      with("ms") + " for milliseconds, or " + with("ns") + " for nanoseconds"};
}

} // namespace cairn::stream
