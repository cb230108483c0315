#pragma once

#include <cairn/detail/layout.hpp>
#include <cairn/result.hpp>

namespace cairn::detail {

/// What every form shows of a value, and so can tell apart the alternatives of a variant that has no tag.
enum class ValueClass : std::uint8_t { null, boolean, integer, real, text, object, array };

/// Nothing for a type that JSON lacks.
constexpr std::optional<ValueClass> class_of(Type type) {
    switch (type) {
    case Type::null: return ValueClass::null;
    case Type::boolean: return ValueClass::boolean;
    case Type::character: return std::nullopt;
    case Type::float32:
    case Type::float64: return ValueClass::real;
    case Type::string: return ValueClass::text;
    case Type::list: return ValueClass::object;
    case Type::array: return ValueClass::array;
    default: return scalar_width(type) != 0 ? std::optional(ValueClass::integer) : std::nullopt;
    }
}

/// The position of the alternative of the value's own class. Failing that, a number goes to the other kind of number,
/// and a container to the other kind of container.
CAIRN_API Result<std::size_t> find_untagged(std::span<const ValueClass> alternatives, const Value& value);

} // namespace cairn::detail
