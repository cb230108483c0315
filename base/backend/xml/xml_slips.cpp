#include "backend/xml/xml_slips.hpp"

#include "backend/xml/xml_parser.hpp"
#include "core/text.hpp"

#include <array>

namespace cairn::backend {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

bool can_start_name(char c) { return core::is_letter(c) || c == '_' || static_cast<unsigned char>(c) >= 0x80; }
bool is_in_name(char c) { return can_start_name(c) || core::is_digit(c) || c == '-' || c == '.' || c == '#'; }

/// The parser stops at the `&`, or after the word that follows it.
bool is_at_bare_ampersand(std::string_view before, std::string_view after) {
    if (after.starts_with('&')) {
        after.remove_prefix(1);
        while (!after.empty() && is_in_name(after.front())) after.remove_prefix(1);
        return !after.empty() && !after.starts_with(';');
    }
    while (!before.empty() && is_in_name(before.back())) before.remove_suffix(1);
    return before.ends_with('&') && !after.empty();
}

bool has_curly_quote(std::string_view text) {
    constexpr std::array<std::string_view, 7> quotes{"\xE2\x80\x98", "\xE2\x80\x99", "\xE2\x80\x9C", "\xE2\x80\x9D",
                                                     "\xE2\x80\x9E", "\xC2\xAB",     "\xC2\xBB"};
    return std::ranges::any_of(quotes, [&](std::string_view quote) { return text.find(quote) != nowhere; });
}

constexpr const char* curly_quote = R"(has a curly quote in a tag; write straight ones, as in id="name")";

/// `value` follows an opening quote, up to the closing one if there is any.
const char* slip_in_value(std::string_view value, bool is_closed) {
    const std::size_t bracket = value.find('<');
    if (bracket == nowhere && is_closed) return nullptr;
    const std::size_t tag_end = value.substr(0, bracket).find('>');
    if (tag_end == nowhere) return bracket != nowhere ? "has a bare < in an attribute; write &lt; for it" : nullptr;
    return has_curly_quote(value.substr(0, tag_end)) ? curly_quote : "has a quote in a tag that is never closed";
}

/// Goes through the tag at the start of `text`, and takes it off if it is sound.
const char* slip_in_tag(std::string_view& text) {
    text.remove_prefix(1);
    while (true) {
        const std::size_t stop = text.find_first_of("\"'<>");
        const std::string_view bare = text.substr(0, stop);
        if (has_curly_quote(bare)) return curly_quote;
        if (stop == nowhere) return nullptr;
        const char mark = text[stop];
        text.remove_prefix(stop + 1);
        if (mark == '<') return "has a tag without its >";
        if (mark == '>') {
            const bool has_attribute = bare.find('=') != nowhere && bare.find(' ') < bare.find('=');
            return has_attribute ? R"(has a value without quotes; write it as in id="name")" : nullptr;
        }
        const std::size_t closing = text.find(mark);
        if (const char* slip = slip_in_value(text.substr(0, closing), closing != nowhere)) return slip;
        text.remove_prefix(closing == nowhere ? text.size() : closing + 1);
    }
}

/// For the `<` at `start`, if the parser stopped within its tag.
const char* slip_at_bracket(std::string_view text, std::size_t start, std::size_t stopped_at) {
    std::string_view tag = text.substr(start);
    if (tag.size() < 2 || tag[1] == '!' || (tag[1] == '?' && !tag.starts_with("<?xml "))) return nullptr;
    const bool is_start_tag = tag[1] != '/' && tag[1] != '?';
    const std::string_view earlier = text.substr(0, start);
    const bool follows_text = !core::trim(earlier.substr(earlier.rfind('>') + 1)).empty();
    if (is_start_tag && !can_start_name(tag[1])) {
        return follows_text ? "has a bare <; write &lt; for it"
                            : "has a bare <, which is written &lt;, or a name that doesn't start with a letter";
    }
    const char* slip = slip_in_tag(tag);
    const bool has_stopped_inside = slip != nullptr || stopped_at < text.size() - tag.size();
    return is_start_tag && follows_text && has_stopped_inside ? "has a bare <; write &lt; for it" : slip;
}

} // namespace

std::optional<Error> find_slip(const StoppingPlace& place) {
    if (is_at_bare_ampersand(place.before, place.after)) {
        return Error(ErrorCode::damaged, "has a bare &; write &amp; for it").with_line(place.line);
    }
    // The parser stops inside the faulty tag, at the `<` after it, or at its own `<` if it waits for its end.
    const std::string text = std::string(place.before) + std::string(place.after);
    const std::size_t earlier_bracket = place.before.rfind('<');
    const std::size_t next_bracket = place.after.starts_with('<') ? place.before.size() : nowhere;
    for (const std::size_t start : {earlier_bracket, next_bracket}) {
        if (start == nowhere) continue;
        if (const char* slip = slip_at_bracket(text, start, place.before.size())) {
            return Error(ErrorCode::damaged, slip).with_line(line_of_rest(place.before.substr(start), place.line));
        }
    }
    return std::nullopt;
}

} // namespace cairn::backend
