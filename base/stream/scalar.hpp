#pragma once

#include <cairn/detail/scalar.hpp>
#include <cairn/result.hpp>

#include "stream/types.hpp"

// Bools and numbers as they are stored, and their text.
namespace cairn::stream {

using ScalarBytes = std::array<std::byte, 8>;

/// A bool, a char or a number that owns its bytes.
struct Scalar {
    Type type = Type::null;
    ScalarBytes bytes{};

    template <detail::Scalar Number>
    static Scalar of(Number number) {
        Scalar scalar{detail::type_of_scalar<Number>()};
        store_little(scalar.bytes.data(), number);
        return scalar;
    }

    [[nodiscard]] Value value() const& { return {type, Bytes(bytes).first(scalar_width(type))}; }
    void value() const&& = delete;
};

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

/// Writes at most `core::longest_number` characters, and returns the end.
char* write_scalar(char* to, Type type, const std::byte* value);
std::string scalar_text(const Value& value);

} // namespace cairn::stream
