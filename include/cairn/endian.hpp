#pragma once

#include <cairn/detail/attributes.hpp>

#include <bit>
#include <cstddef>
#include <cstring>
#include <span>
#include <type_traits>

namespace cairn {

namespace detail {
/// Copies values of `width` bytes between the host's order and little-endian.
CAIRN_API void copy_little(std::span<const std::byte> from, std::byte* to, std::size_t width);

template <class T>
concept PlainNumber = std::is_arithmetic_v<T> && !std::is_same_v<T, long double>;

template <std::size_t Width>
CAIRN_INLINE void copy_little(std::span<const std::byte> from, std::byte* to) {
    if constexpr (std::endian::native != std::endian::little && Width > 1) {
        copy_little(from, to, Width);
    } else if (!from.empty()) {
        std::memcpy(to, from.data(), from.size());
    }
}
} // namespace detail

/// Fills `values` from little-endian bytes at any alignment.
template <detail::PlainNumber T>
CAIRN_INLINE void load_little(const std::byte* from, std::span<T> values) {
    detail::copy_little<sizeof(T)>({from, values.size_bytes()}, std::as_writable_bytes(values).data());
}

/// Writes `values` as little-endian bytes at any alignment.
template <detail::PlainNumber T>
CAIRN_INLINE void store_little(std::byte* to, std::span<const T> values) {
    detail::copy_little<sizeof(T)>(std::as_bytes(values), to);
}

/// Reads `sizeof(T)` little-endian bytes at any alignment.
template <detail::PlainNumber T>
CAIRN_INLINE T load_little(const std::byte* from) {
    if constexpr (std::is_same_v<T, bool>) {
        return *from != std::byte{0};
    } else {
        T value;
        if constexpr (std::endian::native == std::endian::little) {
            std::memcpy(&value, from, sizeof value);
        } else {
            load_little(from, std::span<T>(&value, 1));
        }
        return value;
    }
}

/// Writes `sizeof(T)` little-endian bytes at any alignment.
template <detail::PlainNumber T>
CAIRN_INLINE void store_little(std::byte* to, T value) {
    if constexpr (std::endian::native == std::endian::little) {
        std::memcpy(to, &value, sizeof value);
    } else {
        store_little(to, std::span<const T>(&value, 1));
    }
}

} // namespace cairn
