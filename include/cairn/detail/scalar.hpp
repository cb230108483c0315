#pragma once

#include <cairn/detail/layout.hpp>
#include <cairn/error.hpp>

namespace cairn::detail {

/// `wchar_t` and `long double` are left out, since their size differs between systems.
template <class T>
concept Scalar = PlainNumber<T> && !std::is_same_v<T, wchar_t> && sizeof(T) <= 8;

template <Scalar T>
constexpr Type type_of_scalar() {
    constexpr bool is_signed = std::is_signed_v<T>;
    if (std::is_same_v<T, bool>) return Type::boolean;
    if (std::is_same_v<T, char>) return Type::character;
    if (std::is_floating_point_v<T>) return sizeof(T) == 4 ? Type::float32 : Type::float64;
    switch (sizeof(T)) {
    case 1: return is_signed ? Type::s_int8 : Type::u_int8;
    case 2: return is_signed ? Type::s_int16 : Type::u_int16;
    case 4: return is_signed ? Type::s_int32 : Type::u_int32;
    default: return is_signed ? Type::s_int64 : Type::u_int64;
    }
}

/// `long` is stored as 64 bits on every system.
template <Scalar T>
using StoredScalar = std::conditional_t<std::is_same_v<T, long>, std::int64_t,
                                        std::conditional_t<std::is_same_v<T, unsigned long>, std::uint64_t, T>>;

template <Scalar T>
inline constexpr Type stored_type = type_of_scalar<StoredScalar<T>>();

/// Writes `from` as a little-endian number of type `to`, unless that would lose its value.
CAIRN_API bool convert_number(const Value& from, Type to, std::byte* result);

/// Why `found` can't be read as `wanted`.
CAIRN_API Error mismatch(const Value& found, Type wanted);

template <Scalar T>
bool read_scalar(const Value& from, T& result) {
    constexpr Type wanted = type_of_scalar<T>();
    if (from.type == wanted) {
        result = load_little<T>(from.bytes.data());
        return true;
    }
    std::array<std::byte, sizeof(T)> converted{};
    if (!convert_number(from, wanted, converted.data())) return false;
    result = load_little<T>(converted.data());
    return true;
}

template <class T>
concept CString = std::is_same_v<std::decay_t<T>, char*> || std::is_same_v<std::decay_t<T>, const char*>;

/// The text up to the first NUL, or to the end of an array that has none. A null pointer has no text.
template <CString T>
constexpr std::string_view c_string_text(const T& text) {
    if constexpr (std::is_bounded_array_v<T>) {
        const std::string_view whole(text, sizeof text);
        return whole.substr(0, whole.find('\0'));
    } else if constexpr (std::is_pointer_v<T>) {
        return text != nullptr ? text : "";
    } else {
        return text;
    }
}

/// Specialised by <cairn/encode.hpp> for structs, containers and whatever else the stream has no type for.
template <class T, class = void>
struct Reflected;

} // namespace cairn::detail
