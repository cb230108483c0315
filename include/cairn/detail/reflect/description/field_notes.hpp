#pragma once

#include <cairn/type.hpp>

#include <bit>
#include <type_traits>

namespace cairn::detail {

/// One end of a range: an s_int64, a u_int64 or a double, or null where there is none.
struct Bound {
    Type type = Type::null;
    std::uint64_t bits = 0;

    template <class Number>
    static constexpr Bound of(Number number) {
        static_assert(std::is_arithmetic_v<Number>, "The ends of a range are numbers.");
        if constexpr (std::is_floating_point_v<Number>) {
            return {Type::float64, std::bit_cast<std::uint64_t>(static_cast<double>(number))};
        } else {
            return {std::is_signed_v<Number> ? Type::s_int64 : Type::u_int64, static_cast<std::uint64_t>(number)};
        }
    }
};

/// What a field declares for its schema alone. The codecs never look at it.
struct FieldNotes {
    const char* description = nullptr;
    const char* key = nullptr;
    const char* width_field = nullptr;
    const char* defines = nullptr;
    const char* refers_to = nullptr;
    const char* keys_refer_to = nullptr;
    std::uint32_t width = 0;
    bool has_varying_default = false;
    Bound minimum{};
    Bound maximum{};
};

} // namespace cairn::detail
