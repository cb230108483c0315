#include "core/text.hpp"

#include "core/unicode.hpp"

#include <array>
#include <charconv>

namespace cairn {
namespace {

bool can_steer_a_terminal(char32_t c) {
    const bool reorders_text = (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
    return c < 0x20 || (c >= 0x7F && c <= 0x9F) || reorders_text;
}

} // namespace

std::string printable(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const std::string_view before = text;
        const std::optional<char32_t> character = core::take_utf8(text);
        const std::string_view bytes = before.substr(0, before.size() - text.size());
        if (character && !can_steer_a_terminal(*character)) {
            result += bytes;
            continue;
        }
        for (const char& byte : bytes) result += "\\x" + core::to_hex({&byte, 1});
    }
    return result;
}

std::string_view version() { return CAIRN_VERSION; }

namespace core {

std::string lower(std::string_view text) {
    std::string result(text);
    for (char& c : result) c = lower(c);
    return result;
}

std::string quoted(std::string_view text) {
    constexpr std::size_t longest = 60;
    return '"' + std::string(text.substr(0, longest)) + (text.size() > longest ? "...\"" : "\"");
}

std::string to_hex(std::string_view bytes) {
    constexpr std::string_view digits = "0123456789ABCDEF";
    std::string result(bytes.size() * 2, '0');
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        const auto byte = static_cast<unsigned char>(bytes[i]);
        result[2 * i] = digits[byte >> 4U];
        result[2 * i + 1] = digits[byte & 15U];
    }
    return result;
}

std::string to_hex(std::uint64_t number, std::size_t width) {
    std::array<char, 16> digits{};
    std::string result(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number, 16).ptr);
    if (result.size() < width) result.insert(0, width - result.size(), '0');
    return result;
}

} // namespace core
} // namespace cairn
