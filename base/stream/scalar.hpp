#pragma once

#include <cairn/detail/scalar.hpp>
#include <cairn/result.hpp>

#include "stream/types.hpp"

// Bools and numbers, as stored, to and from text.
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

/// Writes at most `core::longest_number` characters, and returns the end.
char* write_scalar(char* to, Type type, const std::byte* value);
std::string scalar_text(const Value& value);

/// Fills the first `scalar_width(type)` bytes of `value`.
Status parse_scalar(Type type, std::string_view text, ScalarBytes& value);

} // namespace cairn::stream
