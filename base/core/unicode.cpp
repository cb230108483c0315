#include "core/unicode.hpp"

#include <array>

namespace cairn::core {
namespace {

/// For a byte from 0x80 on.
std::size_t utf8_length_for_lead(unsigned char lead) {
    if (lead >= 0xF0) return 4;
    return lead >= 0xE0 ? 3 : 2;
}

/// For a character from 0x80 on.
unsigned utf8_trailing_bytes(char32_t character) {
    if (character >= 0x10000) return 3;
    return character >= 0x800 ? 2 : 1;
}

} // namespace

std::optional<char32_t> take_utf8(std::string_view& text) {
    const std::string_view start = text;
    const auto lead = static_cast<unsigned char>(text.front());
    text.remove_prefix(1);
    if (lead < 0x80) return lead;

    const std::size_t length = utf8_length_for_lead(lead);
    if (lead < 0xC2 || lead > 0xF4 || start.size() < length) return std::nullopt;
    char32_t character = lead & (0x7FU >> length);
    for (const char byte : start.substr(1, length - 1)) {
        if ((byte & 0xC0) != 0x80) return std::nullopt;
        character = character << 6 | static_cast<char32_t>(byte & 0x3F);
    }
    constexpr std::array<char32_t, 5> smallest_by_length{0, 0, 0x80, 0x800, 0x10000};
    const bool is_surrogate = character >= 0xD800 && character <= 0xDFFF;
    if (character < smallest_by_length[length] || character > 0x10FFFF || is_surrogate) return std::nullopt;
    text = start.substr(length);
    return character;
}

void append_utf8(std::string& text, char32_t character) {
    if (character < 0x80) {
        text += static_cast<char>(character);
        return;
    }
    const unsigned trailing = utf8_trailing_bytes(character);
    text += static_cast<char>(0xFF80U >> trailing | character >> (6 * trailing));
    for (unsigned left = trailing; left > 0; --left) {
        const char32_t six_bits = character >> (6 * (left - 1)) & 0x3F;
        text += static_cast<char>(0x80 | six_bits);
    }
}

bool is_utf8(std::string_view text) {
    while (!text.empty()) {
        if (!take_utf8(text)) return false;
    }
    return true;
}

} // namespace cairn::core
