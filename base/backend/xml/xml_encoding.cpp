#include "backend/xml/xml_encoding.hpp"

#include "core/text.hpp"
#include "core/unicode.hpp"

#include <algorithm>

namespace cairn::backend {

using namespace std::string_view_literals;
using Units = Encoding::Units;

Result<Encoding> detect_encoding(std::string_view start) {
    for (const std::string_view utf32 : {"\xFF\xFE\0\0"sv, "\0\0\xFE\xFF"sv, "<\0\0\0"sv, "\0\0\0<"sv}) {
        if (start.starts_with(utf32)) return Error(ErrorCode::damaged, "its encoding is UTF-32; save it as UTF-8");
    }
    if (start.starts_with("\xEF\xBB\xBF")) return Encoding{Units::bytes, 3};
    if (start.starts_with("\xFF\xFE")) return Encoding{Units::utf16_little, 2};
    if (start.starts_with("\xFE\xFF")) return Encoding{Units::utf16_big, 2};
    const auto can_start_xml = [](char c) { return c == '<' || core::is_space(c); };
    if (start.size() >= 2 && can_start_xml(start[0]) && start[1] == '\0') return Encoding{Units::utf16_little, 0};
    if (start.size() >= 2 && start[0] == '\0' && can_start_xml(start[1])) return Encoding{Units::utf16_big, 0};
    return Encoding{};
}

std::string legacy_encoding(std::string_view text, Encoding encoding) {
    text = core::trim(text);
    if (encoding.units != Units::bytes || encoding.mark_size != 0) return {};
    if (!text.starts_with("<?xml") || text.size() < 6 || !core::is_space(text[5])) return {};
    const std::string_view declaration = text.substr(0, text.find("?>"));
    const std::size_t quote = declaration.find_first_of("\"'", declaration.find("encoding"));
    if (quote == std::string_view::npos) return {};
    const std::string_view rest = declaration.substr(quote + 1);
    const std::string name(rest.begin(), std::ranges::find(rest, declaration[quote]));
    const std::string lower = core::lower(name);
    const bool is_unicode = lower == "utf-8" || lower == "utf8" || lower.starts_with("utf-16") || lower == "utf16";
    return is_unicode ? "" : name;
}

bool decode_utf16(std::string_view& bytes, Units units, std::string& text) {
    const auto unit = [&](std::size_t offset) {
        const char32_t first = static_cast<unsigned char>(bytes[offset]);
        const char32_t second = static_cast<unsigned char>(bytes[offset + 1]);
        return static_cast<char32_t>(units == Units::utf16_big ? first << 8U | second : second << 8U | first);
    };
    while (bytes.size() >= 2) {
        char32_t character = unit(0);
        if ((character & 0xF800U) == 0xD800) {
            if (character >= 0xDC00) return false;
            if (bytes.size() < 4) break;
            if ((unit(2) & 0xFC00U) != 0xDC00) return false;
            character = 0x10000 + ((character & 0x3FFU) << 10U | (unit(2) & 0x3FFU));
            bytes.remove_prefix(2);
        }
        bytes.remove_prefix(2);
        core::append_utf8(text, character);
    }
    return true;
}

std::string encode_utf16(std::string_view text, Units units) {
    std::string bytes;
    const auto append = [&](char32_t unit) {
        bytes += static_cast<char>(units == Units::utf16_big ? unit >> 8U : unit);
        bytes += static_cast<char>(units == Units::utf16_big ? unit : unit >> 8U);
    };
    while (!text.empty()) {
        const char32_t character = core::take_utf8(text).value_or(0xFFFD);
        if (character >= 0x10000) append(0xD800 + ((character - 0x10000) >> 10U));
        append(character >= 0x10000 ? 0xDC00 + (character & 0x3FFU) : character);
    }
    return bytes;
}

} // namespace cairn::backend
