#include "backend/xml_slips.hpp"

#include "backend/xml_parser.hpp"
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

/// `tag` starts with `<`, and `earlier` is the text before it.
const char* slip_in_tag(std::string_view earlier, std::string_view tag) {
    if (tag.size() < 2 || tag[1] == '!' || tag[1] == '?' || tag[1] == '/') return nullptr;
    const std::string_view text_before = core::trim(earlier.substr(earlier.rfind('>') + 1));
    if (!can_start_name(tag[1]) || !text_before.empty()) return "has a bare <; write &lt; for it";

    const std::size_t end = tag.find('>');
    if (end == nowhere) return nullptr;
    tag = tag.substr(0, end);
    if (has_curly_quote(tag)) return R"(has a curly quote in a tag; write straight ones, as in id="name")";
    if (std::ranges::count(tag, '"') % 2 != 0) return "has a quote in a tag that is never closed";
    const std::size_t equals = tag.find('=');
    if (equals != nowhere && tag.find_first_of("\"'") == nowhere)
        return R"(has a value without quotes; write id="name")";
    if (tag.find('<', 1) != nowhere) return "has a tag without its >, or with a bare < inside; write &lt; for that";
    return nullptr;
}

} // namespace

std::optional<Error> find_slip(const StoppingPlace& place) {
    if (is_at_bare_ampersand(place.before, place.after)) {
        return Error(ErrorCode::damaged, "has a bare &; write &amp; for it").with_line(place.line);
    }
    const std::string text = std::string(place.before) + std::string(place.after);
    // A quote that is never closed takes the parser past its tag's end, up to the next `<`.
    for (const std::size_t start :
         {place.before.rfind('<'), place.after.starts_with('<') ? place.before.size() : nowhere}) {
        if (start == nowhere) continue;
        const std::string_view passed = place.before.substr(start);
        const bool is_finished =
            passed.find('>') != nowhere && std::ranges::count(passed.substr(0, passed.find('>')), '"') % 2 == 0;
        if (is_finished) continue;
        if (const char* slip = slip_in_tag(place.before.substr(0, start), std::string_view(text).substr(start))) {
            return Error(ErrorCode::damaged, slip).with_line(line_of_rest(passed, place.line));
        }
    }
    return std::nullopt;
}

} // namespace cairn::backend
