#include <cairn/detail/value_class.hpp>

#include "stream/conversions.hpp"

#include <algorithm>

namespace cairn::detail {
namespace {

std::optional<ValueClass> second_choice(const Value& value) {
    if (stream::is_integer(value.type)) return ValueClass::real;
    if (stream::is_real(value.type)) return ValueClass::integer;
    if (value.type == Type::list) return ValueClass::array;
    if (value.type == Type::array) return ValueClass::object;
    if (value.type == Type::string && stream::names_a_real(text_of(value.bytes))) return ValueClass::real;
    return std::nullopt;
}

} // namespace

Result<std::size_t> find_untagged(std::span<const ValueClass> alternatives, const Value& value) {
    for (const std::optional<ValueClass> wanted : {class_of(value.type), second_choice(value)}) {
        const auto found = wanted ? std::ranges::find(alternatives, *wanted) : alternatives.end();
        if (found != alternatives.end()) return static_cast<std::size_t>(found - alternatives.begin());
    }
    constexpr std::array names{"null", "a bool", "an integer", "a number", "a string", "a list", "an array"};
    std::string wanted;
    for (const ValueClass& alternative : alternatives) {
        if (!wanted.empty()) wanted += &alternative == &alternatives.back() ? " or " : ", ";
        wanted += names[static_cast<std::size_t>(alternative)];
    }
    return Error(ErrorCode::wrong_type, "wanted " + wanted + ", found " + stream::describe(value.type));
}

} // namespace cairn::detail
