#include "backend/xml/xml_text.hpp"

#include "core/text.hpp"
#include "core/unicode.hpp"

#include <algorithm>
#include <array>

namespace cairn::backend {
namespace {

struct Range {
    char32_t first;
    char32_t last;
};

// From the XML 1.0 recommendation, fifth edition, section 2.3.
constexpr std::array<Range, 15> name_starts{{{'A', 'Z'},
                                             {'_', '_'},
                                             {'a', 'z'},
                                             {0xC0, 0xD6},
                                             {0xD8, 0xF6},
                                             {0xF8, 0x2FF},
                                             {0x370, 0x37D},
                                             {0x37F, 0x1FFF},
                                             {0x200C, 0x200D},
                                             {0x2070, 0x218F},
                                             {0x2C00, 0x2FEF},
                                             {0x3001, 0xD7FF},
                                             {0xF900, 0xFDCF},
                                             {0xFDF0, 0xFFFD},
                                             {0x10000, 0xEFFFF}}};
constexpr std::array<Range, 5> name_rests{{{'-', '.'}, {'0', '9'}, {0xB7, 0xB7}, {0x300, 0x36F}, {0x203F, 0x2040}}};

bool is_in(std::span<const Range> ranges, char32_t c) {
    return std::ranges::any_of(ranges, [c](Range range) { return c >= range.first && c <= range.last; });
}

bool take_xml_character(std::string_view& text) {
    if (text.front() >= ' ' && text.front() <= '~') {
        text.remove_prefix(1);
        return true;
    }
    const char32_t c = core::take_utf8(text).value_or(0);
    return (c >= ' ' && c != 0xFFFE && c != 0xFFFF) || c == '\t' || c == '\n' || c == '\r';
}

bool is_instruction(std::string_view text) {
    const std::string_view target = text.substr(0, text.find(' '));
    return is_xml_name(target) && !core::equal_ignoring_case(target, "xml") && is_xml_text(text) &&
           text.find("?>") == std::string_view::npos;
}

} // namespace

bool is_xml_text(std::string_view text) {
    while (!text.empty()) {
        if (!take_xml_character(text)) return false;
    }
    return true;
}

bool is_xml_name(std::string_view text) {
    if (text.empty() || !is_in(name_starts, core::take_utf8(text).value_or(0))) return false;
    while (!text.empty()) {
        const char32_t c = core::take_utf8(text).value_or(0);
        if (!is_in(name_starts, c) && !is_in(name_rests, c)) return false;
    }
    return true;
}

std::string xml_escaped(std::string_view text, XmlPlace place) {
    std::string result;
    for (const char& c : text) {
        const std::string_view escape = xml_escape(c, place);
        result += escape.empty() ? std::string_view(&c, 1) : escape;
    }
    return result;
}

std::string xml_comment(std::string_view text) {
    std::string body;
    while (!text.empty()) {
        const std::string_view before = text;
        const bool is_allowed = take_xml_character(text);
        const std::string_view bytes = before.substr(0, before.size() - text.size());
        body += is_allowed ? std::string(bytes) : "\\x" + core::to_hex(bytes);
        if (bytes == "-" && (text.empty() || text.starts_with('-'))) body += ' ';
    }
    return "<!--" + body + "-->";
}

std::string xml_markup(const Comment& comment) {
    const bool as_instruction = comment.kind == Comment::Kind::instruction && is_instruction(comment.text);
    return as_instruction ? "<?" + comment.text + "?>" : xml_comment(comment.text);
}

} // namespace cairn::backend
