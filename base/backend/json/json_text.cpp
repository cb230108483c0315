#include "backend/json/json_text.hpp"

#include <cairn/detail/reserved_ids.hpp>

#include "core/unicode.hpp"
#include "stream/references.hpp"

namespace cairn::backend {

void put_json_string(TextOutput& out, std::string_view text) {
    out.put("\"");
    for (const char& c : text) {
        if (c == '"' || c == '\\') out.put("\\");
        const bool is_control = static_cast<unsigned char>(c) < ' ' || c == '\x7F';
        const std::size_t letter = is_control ? std::string_view("\n\r\t").find(c) : std::string_view::npos;
        if (letter != std::string_view::npos) {
            out.put(std::string{'\\', "nrt"[letter]});
        } else if (is_control) {
            out.put("\\u00" + core::to_hex({&c, 1}));
        } else {
            out.put({&c, 1});
        }
    }
    out.put("\"");
}

std::string json_escape(char32_t character) {
    if (character < 0x10000) return "\\u" + core::to_hex(character, 4);
    return json_escape(0xD800 + ((character - 0x10000) >> 10U)) + json_escape(0xDC00 + (character & 0x3FFU));
}

std::string json_comment(std::string_view text, bool ends_its_line) {
    const bool is_block = !ends_its_line || text.find('\n') != std::string_view::npos || text.ends_with(' ');
    std::string comment = is_block ? "/*" : "//";
    while (true) {
        const std::size_t end = text.find_first_of(is_block ? "\n\t/" : "\t");
        const std::string_view piece = text.substr(0, end);
        comment += printable(piece);
        if (end == std::string_view::npos) break;
        // The text must not end the comment.
        if (text[end] == '/' && piece.ends_with('*')) comment += " ";
        comment += text.substr(end, 1);
        text.remove_prefix(end + 1);
    }
    return is_block ? comment + "*/" : comment;
}

std::size_t json_comment_size(std::string_view text) {
    if (text.starts_with("//")) return std::min(text.find_first_of("\r\n"), text.size());
    return text.starts_with("/*") ? std::min(text.find("*/", 2), text.size() - 2) + 2 : 0;
}

std::size_t json_string_size(std::string_view text) {
    std::size_t at = 1;
    while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2U : 1U;
    return std::min(at + 1, text.size());
}

bool is_finite(const detail::Value& number) {
    // By the exponent's bits, which holds under -ffast-math too.
    constexpr std::uint32_t float_exponent = 0x7F80'0000;
    constexpr std::uint64_t double_exponent = 0x7FF0'0000'0000'0000;
    const std::byte* bytes = number.bytes.data();
    if (number.type == Type::float32) return (load_little<std::uint32_t>(bytes) & float_exponent) != float_exponent;
    if (number.type == Type::float64) return (load_little<std::uint64_t>(bytes) & double_exponent) != double_exponent;
    return true;
}

bool spells_value_with_objects(View root) {
    Bytes rest = root.bytes().subspan(1);
    const detail::Entry first = rest.empty() ? detail::Entry() : detail::take_entry(rest);
    const detail::Entry second = rest.empty() ? detail::Entry() : detail::take_entry(rest);
    return rest.empty() && first.id == detail::value_id && second.id == detail::shared_id &&
           (first.type != Type::list || stream::as_reference(first.value()));
}

UniqueKeys::UniqueKeys(Bytes records) {
    while (!records.empty()) taken_.emplace(detail::take_entry(records).id);
}

std::string UniqueKeys::next(std::string_view id) {
    const std::size_t position = position_++;
    const std::size_t earlier = seen_[id]++;
    if (!id.empty() && earlier == 0 && core::is_utf8(id)) return std::string(id);
    std::string key = id.empty() ? '[' + std::to_string(position) + ']' : printable(id);
    if (!id.empty() && earlier != 0) key += '#' + std::to_string(earlier);
    while (!taken_.insert(key).second) key += '#';
    return key;
}

} // namespace cairn::backend
