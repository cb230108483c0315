#pragma once

#include <cairn/fields.hpp>

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

// Describes glm's vectors, quaternions and matrices, of any number type. It needs glm 0.9.9 or later.
// Parts are stored by name, so neither glm's alignment nor its order of a quaternion's parts changes a file.
namespace cairn {

namespace detail {
constexpr std::string_view glm_prefix(Type number) {
    switch (number) {
    case Type::boolean: return "b";
    case Type::u_int8: return "u8";
    case Type::s_int8: return "i8";
    case Type::u_int16: return "u16";
    case Type::s_int16: return "i16";
    case Type::u_int32: return "u";
    case Type::s_int32: return "i";
    case Type::u_int64: return "u64";
    case Type::s_int64: return "i64";
    case Type::float64: return "d";
    default: return "";
    }
}

/// glm's own name for a type: "vec3" for floats, and "ivec3", "dmat4x4" or "u8vec4" for other numbers.
template <class T, char... Stem>
inline constexpr auto glm_name = [] {
    std::array<char, 4 + sizeof...(Stem)> name{};
    std::size_t size = 0;
    for (const char c : glm_prefix(stored_type<T>)) name[size++] = c;
    for (const char c : {Stem...}) name[size++] = c;
    return name;
}();
} // namespace detail

template <glm::length_t Length, class T, glm::qualifier Q>
constexpr auto cairn_describe(Tag<glm::vec<Length, T, Q>> /*type*/) {
    using Vector = glm::vec<Length, T, Q>;
    constexpr std::string_view name = detail::glm_name<T, 'v', 'e', 'c', '0' + Length>.data();
    if constexpr (Length == 1) {
        return fields(field("x", &Vector::x)).named(name);
    } else if constexpr (Length == 2) {
        return fields(field("x", &Vector::x), field("y", &Vector::y)).named(name);
    } else if constexpr (Length == 3) {
        return fields(field("x", &Vector::x), field("y", &Vector::y), field("z", &Vector::z)).named(name);
    } else {
        return fields(field("x", &Vector::x), field("y", &Vector::y), field("z", &Vector::z), field("w", &Vector::w))
            .named(name);
    }
}

template <class T, glm::qualifier Q>
constexpr auto cairn_describe(Tag<glm::qua<T, Q>> /*type*/) {
    using Quat = glm::qua<T, Q>;
    return fields(field("x", &Quat::x), field("y", &Quat::y), field("z", &Quat::z), field("w", &Quat::w))
        .named(detail::glm_name<T, 'q', 'u', 'a', 't'>.data());
}

namespace detail {
template <class Matrix, glm::length_t Index>
constexpr auto matrix_column() {
    using Vector = typename Matrix::col_type;
    constexpr std::array ids{"column0", "column1", "column2", "column3"};
    return field(
        ids[Index], [](const Matrix& matrix) { return matrix[Index]; },
        [](Matrix& matrix, const Vector& column) { matrix[Index] = column; });
}
} // namespace detail

template <glm::length_t Columns, glm::length_t Rows, class T, glm::qualifier Q>
constexpr auto cairn_describe(Tag<glm::mat<Columns, Rows, T, Q>> /*type*/) {
    return []<glm::length_t... Index>(std::integer_sequence<glm::length_t, Index...>) {
        return fields(detail::matrix_column<glm::mat<Columns, Rows, T, Q>, Index>()...)
            .named(detail::glm_name<T, 'm', 'a', 't', '0' + Columns, 'x', '0' + Rows>.data());
    }(std::make_integer_sequence<glm::length_t, Columns>());
}

} // namespace cairn
