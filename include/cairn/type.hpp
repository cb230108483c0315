#pragma once

#include <cairn/detail/attributes.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace cairn {

/// What a record holds. Values from 19 to 254 belong to later versions, and are carried untouched.
enum class Type : std::uint8_t {
    boolean = 0,
    character = 1,
    u_int8 = 2,
    s_int8 = 3,
    u_int16 = 4,
    s_int16 = 5,
    u_int32 = 6,
    s_int32 = 7,
    string = 8,
    blob = 11,
    list = 12,
    u_int64 = 13,
    s_int64 = 14,
    float32 = 15,
    float64 = 16,
    null = 17,
    array = 18,
};

namespace detail {
inline constexpr std::array<std::string_view, 19> type_names{
    "bool",   "char", "u_int8", "s_int8",  "u_int16", "s_int16", "u_int32", "s_int32", "string", "record",
    "record", "blob", "list",   "u_int64", "s_int64", "float",   "double",  "null",    "array"};
}

/// The type's element name in XML, such as "u_int16". Later types are "record".
constexpr std::string_view type_name(Type type) {
    const auto number = static_cast<std::size_t>(type);
    return number < detail::type_names.size() ? detail::type_names[number] : "record";
}

/// The reverse of `type_name`, in any letter case.
CAIRN_API std::optional<Type> type_named(std::string_view name);

} // namespace cairn
