#pragma once

#include <cairn/error.hpp>
#include <cairn/text.hpp>

#include <cstdint>
#include <string>
#include <string_view>

// Text helpers that, unlike those of <cctype>, ignore the locale.
namespace cairn::core {

constexpr bool is_space(char c) { return c == ' ' || c == '\n' || c == '\t' || c == '\r'; }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + ('a' - 'A')) : c; }
constexpr bool is_letter(char c) { return lower(c) >= 'a' && lower(c) <= 'z'; }

constexpr std::string_view trim_start(std::string_view text) {
    while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
    return text;
}

constexpr std::string_view trim(std::string_view text) {
    text = trim_start(text);
    while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
    return text;
}

constexpr bool equal_ignoring_case(std::string_view a, std::string_view b) {
    if (a.size() != b.size()) return false;
    for (std::size_t i = 0; i < a.size(); ++i) {
        if (lower(a[i]) != lower(b[i])) return false;
    }
    return true;
}

std::string lower(std::string_view text);

/// A user's text for a message: in quotes, and cut short if it is long.
std::string quoted(std::string_view text);

inline constexpr std::uint64_t hash_start = 0xcbf29ce484222325;

/// FNV-1a, which unlike `std::hash` is the same everywhere. `fold` maps each byte first.
constexpr std::uint64_t hash(std::string_view text, std::uint64_t state = hash_start, char (*fold)(char) = nullptr) {
    constexpr std::uint64_t prime = 0x100000001b3;
    for (const char c : text) {
        const char folded = fold != nullptr ? fold(c) : c;
        state = (state ^ static_cast<unsigned char>(folded)) * prime;
    }
    return state;
}

/// The value of a hex digit, or -1.
constexpr int hex_value(char c) {
    if (is_digit(c)) return c - '0';
    return lower(c) >= 'a' && lower(c) <= 'f' ? lower(c) - 'a' + 10 : -1;
}

/// Two upper-case digits a byte.
std::string to_hex(std::string_view bytes);
/// Lower-case digits, padded with zeros to `width`.
std::string to_hex(std::uint64_t number, std::size_t width = 0);

} // namespace cairn::core
