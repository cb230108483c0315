#include "core/unicode.hpp"

#include <cairn/endian.hpp>
#include <cairn/text.hpp>

// Without `dllimport`, the calls link to a static library and to a DLL alike.
#ifndef UTF8PROC_STATIC
#define UTF8PROC_STATIC
#endif
#include <utf8proc.h>

#include <array>
#include <vector>

namespace cairn::core {
namespace {

const utf8proc_uint8_t* units_of(std::string_view text) {
    return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

utf8proc_int32_t fold_case(utf8proc_int32_t letter) {
    utf8proc_int32_t folded = letter;
    const utf8proc_ssize_t count = utf8proc_decompose_char(letter, &folded, 1, UTF8PROC_CASEFOLD, nullptr);
    return count == 1 ? folded : utf8proc_tolower(letter);
}

} // namespace

std::optional<char32_t> take_utf8(std::string_view& text) {
    utf8proc_int32_t character = static_cast<unsigned char>(text.front());
    const utf8proc_ssize_t size = character < 0x80 ? 1 : utf8proc_iterate(units_of(text), std::ssize(text), &character);
    text.remove_prefix(size > 0 ? static_cast<std::size_t>(size) : 1);
    return size > 0 ? std::optional(static_cast<char32_t>(character)) : std::nullopt;
}

void append_utf8(std::string& text, char32_t character) {
    std::array<utf8proc_uint8_t, 4> units{};
    const utf8proc_ssize_t size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(character), units.data());
    text.append(reinterpret_cast<const char*>(units.data()), static_cast<std::size_t>(size));
}

std::size_t valid_utf8_size(std::string_view text) {
    const auto starts_with_ascii_word = [](std::string_view rest) {
        return rest.size() >= 8 && (load_little<std::uint64_t>(bytes_of(rest).data()) & 0x8080808080808080) == 0;
    };
    std::string_view rest = text;
    while (!rest.empty()) {
        std::string_view next = rest;
        if (starts_with_ascii_word(rest)) {
            next.remove_prefix(8);
        } else if (static_cast<unsigned char>(rest.front()) < 0x80) {
            next.remove_prefix(1);
        } else if (!take_utf8(next)) {
            break;
        }
        rest = next;
    }
    return text.size() - rest.size();
}

bool is_alphanumeric(char32_t character) {
    const utf8proc_category_t category = utf8proc_category(static_cast<utf8proc_int32_t>(character));
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_ND;
}

std::string case_folded(std::string_view name) {
    // utf8proc takes quadratic time to order a run of accents.
    constexpr std::size_t longest_name = 1024;
    // The Unicode Standard promises that no text grows by more.
    constexpr std::size_t most_growth = 3;
    if (name.size() > longest_name) return std::string(name);
    std::vector<utf8proc_int32_t> parts(name.size() * most_growth);
    const utf8proc_ssize_t count =
        utf8proc_decompose(units_of(name), std::ssize(name), parts.data(), std::ssize(parts), UTF8PROC_DECOMPOSE);
    if (count < 0 || count > std::ssize(parts)) return std::string(name);
    parts.resize(static_cast<std::size_t>(count));
    std::string text;
    for (const utf8proc_int32_t part : parts) append_utf8(text, static_cast<char32_t>(fold_case(part)));
    return text;
}

} // namespace cairn::core
