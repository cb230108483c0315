#include "backend/encoding.hpp"

#include "core/text.hpp"
#include "core/unicode.hpp"

#include <algorithm>
#include <array>

namespace cairn::backend {

using namespace std::string_view_literals;
using Units = Encoding::Units;

namespace {

std::string from_windows_1252(std::string_view bytes) {
    // From 80 to 9F. All other bytes are their own code points.
    constexpr std::array<char32_t, 32> differing{0x20AC, 0x0081, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021,
                                                 0x02C6, 0x2030, 0x0160, 0x2039, 0x0152, 0x008D, 0x017D, 0x008F,
                                                 0x0090, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022, 0x2013, 0x2014,
                                                 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0x009D, 0x017E, 0x0178};
    std::string text;
    for (const char c : bytes) {
        const char32_t byte = static_cast<unsigned char>(c);
        core::append_utf8(text, byte >= 0x80 && byte < 0xA0 ? differing[byte - 0x80] : byte);
    }
    return text;
}

/// An error in the line that follows `before`.
Error bad_bytes_after(std::string_view before, const std::string& cause) {
    return Error(ErrorCode::damaged, cause).with_line(static_cast<std::size_t>(std::ranges::count(before, '\n')) + 1);
}

} // namespace

Result<Encoding> detect_encoding(std::string_view start) {
    for (const std::string_view utf32 : {"\xFF\xFE\0\0"sv, "\0\0\xFE\xFF"sv, "<\0\0\0"sv, "\0\0\0<"sv}) {
        if (start.starts_with(utf32)) return Error(ErrorCode::damaged, "its encoding is UTF-32; save it as UTF-8");
    }
    if (start.starts_with("\xEF\xBB\xBF")) return Encoding{Units::bytes, 3};
    if (start.starts_with("\xFF\xFE")) return Encoding{Units::utf16_little, 2};
    if (start.starts_with("\xFE\xFF")) return Encoding{Units::utf16_big, 2};
    const auto is_ascii_text = [](char c) { return (c >= ' ' && c <= '~') || core::is_space(c); };
    if (start.size() >= 2 && is_ascii_text(start[0]) && start[1] == '\0') return Encoding{Units::utf16_little, 0};
    if (start.size() >= 2 && start[0] == '\0' && is_ascii_text(start[1])) return Encoding{Units::utf16_big, 0};
    return Encoding{};
}

std::string start_of_text(std::string_view start) {
    const Encoding encoding = detect_encoding(start).value_or({});
    start.remove_prefix(encoding.mark_size);
    std::string text;
    if (encoding.units == Units::bytes) {
        text = start;
    } else {
        decode_utf16(start, encoding.units, text);
    }
    return text.erase(0, text.find_first_not_of(" \t\r\n"));
}

bool is_blank_start(std::string_view start) {
    const Encoding encoding = detect_encoding(start).value_or({});
    if (encoding.units != Units::bytes) return start_of_text(start).empty();
    return core::trim_start(start.substr(encoding.mark_size)).empty();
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

Result<DecodedText> decode_whole_text(std::string_view bytes) {
    const Result<Encoding> encoding = detect_encoding(bytes);
    if (!encoding) return encoding.error();
    bytes.remove_prefix(encoding->mark_size);
    DecodedText decoded;
    if (encoding->units != Units::bytes) {
        if (!decode_utf16(bytes, encoding->units, decoded.text) || !bytes.empty())
            return bad_bytes_after(decoded.text, "holds bytes that aren't in its encoding, UTF-16");
    } else if (core::is_utf8(bytes)) {
        decoded.text = bytes;
    } else if (encoding->mark_size == 0) {
        decoded = {from_windows_1252(bytes), true};
    } else {
        std::string_view rest = bytes;
        while (core::take_utf8(rest)) continue;
        return bad_bytes_after(bytes.substr(0, bytes.size() - rest.size()),
                               "holds bytes that aren't in its encoding, UTF-8");
    }
    const std::size_t nul = decoded.text.find('\0');
    if (nul != std::string::npos) return bad_bytes_after(decoded.text.substr(0, nul), "holds a NUL, so it is no text");
    return decoded;
}

std::string encode_utf16(std::string_view text, Units units) {
    std::string bytes;
    const auto append = [&](char32_t unit) {
        bytes += static_cast<char>(units == Units::utf16_big ? unit >> 8U : unit);
        bytes += static_cast<char>(units == Units::utf16_big ? unit : unit >> 8U);
    };
    while (!text.empty()) {
        const char32_t character = core::take_utf8(text).value_or(0xFFFD);
        if (character < 0x10000) {
            append(character);
        } else {
            append(0xD800 + ((character - 0x10000) >> 10U));
            append(0xDC00 + (character & 0x3FFU));
        }
    }
    return bytes;
}

} // namespace cairn::backend
