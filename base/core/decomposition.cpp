#include "core/decomposition.hpp"

#include "core/unicode.hpp"
#include "core/unicode_tables.hpp"

#include <algorithm>

namespace cairn::core {
namespace {

// From the Unicode Standard, section 3.12: Hangul syllables decompose by arithmetic.
constexpr char32_t first_syllable = 0xAC00;
constexpr char32_t last_syllable = 0xD7A3;
constexpr char32_t first_leading = 0x1100;
constexpr char32_t first_vowel = 0x1161;
constexpr char32_t before_first_trailing = 0x11A7;
constexpr char32_t vowel_count = 21;
constexpr char32_t trailing_count = 28;

void append_parts(char32_t character, std::u32string& parts) {
    if (character >= first_syllable && character <= last_syllable) {
        const char32_t index = character - first_syllable;
        parts += static_cast<char32_t>(first_leading + index / (vowel_count * trailing_count));
        parts += static_cast<char32_t>(first_vowel + index / trailing_count % vowel_count);
        if (index % trailing_count != 0) parts += static_cast<char32_t>(before_first_trailing + index % trailing_count);
        return;
    }
    const auto found = std::ranges::lower_bound(decompositions, character, {}, &Decomposition::whole);
    if (found == decompositions.end() || found->whole != character) {
        parts += character;
        return;
    }
    append_parts(found->first, parts);
    if (found->second != 0) append_parts(found->second, parts);
}

int combining_class(char32_t character) {
    const auto found = std::ranges::lower_bound(combining_ranges, character, {}, &CombiningRange::last);
    return found != combining_ranges.end() && found->first <= character ? found->combining_class : 0;
}

/// Moves `parts` to the end of `text`, with each run of accents in canonical order.
void flush(std::u32string& parts, std::string& text) {
    const auto is_accent = [](char32_t character) { return combining_class(character) != 0; };
    for (auto run = parts.begin(); run != parts.end();) {
        run = std::find_if(run, parts.end(), is_accent);
        const auto end = std::find_if_not(run, parts.end(), is_accent);
        std::ranges::stable_sort(run, end, {}, combining_class);
        run = end;
    }
    for (const char32_t character : parts) append_utf8(text, character);
    parts.clear();
}

} // namespace

std::string decomposed(std::string_view text) {
    std::string result;
    std::u32string parts;
    while (!text.empty()) {
        const char first_byte = text.front();
        if (const std::optional<char32_t> character = take_utf8(text)) {
            append_parts(*character, parts);
        } else {
            flush(parts, result);
            result += first_byte;
        }
    }
    flush(parts, result);
    return result;
}

} // namespace cairn::core
