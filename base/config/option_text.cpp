#include <cairn/option.hpp>

#include "config/quoting.hpp"
#include "core/text.hpp"
#include "schema/reading_rules.hpp"
#include "stream/conversions.hpp"

namespace cairn::detail {
namespace {

/// The length of the list item at the start of `text`: up to a comma outside brackets and quotes.
std::optional<std::size_t> item_length(std::string_view text) {
    std::size_t depth = 0;
    std::string_view rest = text;
    while (!rest.empty() && (rest.front() != ',' || depth != 0)) {
        if (rest.front() == '"') {
            if (!config::take_quoted(rest)) return std::nullopt;
            continue;
        }
        if (rest.front() == '(') ++depth;
        if (rest.front() == ')') {
            if (depth == 0) return std::nullopt;
            --depth;
        }
        rest.remove_prefix(1);
    }
    return depth == 0 ? std::optional(text.size() - rest.size()) : std::nullopt;
}

std::optional<std::vector<std::string>> split_items(std::string_view text) {
    std::vector<std::string> items;
    for (bool has_more = !core::trim(text).empty(); has_more;) {
        const std::optional<std::size_t> length = item_length(text);
        if (!length) return std::nullopt;
        std::string_view item = core::trim(text.substr(0, *length));
        if (item.starts_with('"')) {
            items.push_back(config::take_quoted(item).value_or(""));
            if (!item.empty()) return std::nullopt;
        } else {
            items.emplace_back(item);
        }
        has_more = *length < text.size();
        if (has_more) text.remove_prefix(*length + 1);
    }
    return items;
}

/// An exact name wins over one that differs in letter case.
std::optional<std::int64_t> parse_enumerator(std::string_view text, const EnumInfo& info) {
    std::optional<std::int64_t> similar;
    for (const EnumeratorKey& key : info.each) {
        const Names names = key.former != nullptr ? *key.former : Names{key.name};
        if (names.answers_to(text)) return key.number;
        const auto is_similar = [&](const char* former) { return former != nullptr && is_label(text, former); };
        if (!similar && (is_label(text, key.name) || std::ranges::any_of(names.former, is_similar)))
            similar = key.number;
    }
    return similar;
}

} // namespace

std::optional<std::int64_t> parse_enumerators(std::string_view text, const EnumInfo& info) {
    if (!info.are_flags) return parse_enumerator(text, info);
    std::int64_t bits = 0;
    for (const std::string_view name : schema::split_flags(text)) {
        const std::optional<std::int64_t> flag = parse_enumerator(name, info);
        if (!flag) return std::nullopt;
        bits |= *flag;
    }
    return bits;
}

bool is_label(std::string_view text, std::string_view label) {
    return core::equal_ignoring_case(core::trim(text), label);
}

bool parse_option(std::string_view text, Type type, std::byte* value) {
    if (const std::optional<bool> answer = type == Type::boolean ? stream::parse_answer(text) : std::nullopt)
        text = *answer ? "1" : "0";
    // NaN would slip through every bounds check. No other spelling of a real has an `a`.
    if (stream::is_real(type) && text.find_first_of("aA") != std::string_view::npos) return false;
    stream::ScalarBytes bytes{};
    if (!stream::parse_scalar(type, text, bytes)) return false;
    std::copy_n(bytes.begin(), scalar_width(type), value);
    return true;
}

std::string format_option(const Value& value) { return stream::scalar_text(value); }

std::optional<bool> overflows_upward(std::string_view text, Type type) {
    stream::ScalarBytes bytes{};
    const Status parsed = stream::parse_scalar(type, text, bytes);
    if (parsed || parsed.error().code() != ErrorCode::out_of_range) return std::nullopt;
    // A real may be out of range for being tiny, which is near neither bound.
    if (stream::is_real(type)) {
        const bool is_large =
            stream::parse_scalar(Type::float64, text, bytes) && std::abs(load_little<double>(bytes.data())) >= 1;
        if (!is_large) return std::nullopt;
    }
    return !core::trim(text).starts_with('-');
}

std::optional<std::vector<std::string>> split_list(std::string_view text) {
    text = core::trim(text);
    if (text.starts_with('(') && text.ends_with(')')) {
        if (auto items = split_items(text.substr(1, text.size() - 2))) return items;
    }
    return split_items(text);
}

std::string join_list(const std::vector<std::string>& items) {
    std::string text;
    for (const std::string& item : items) {
        const bool is_plain =
            !item.empty() && core::trim(item) == item && item.front() != '"' && item_length(item) == item.size();
        text += (text.empty() ? "" : ", ") + (is_plain ? item : config::in_quotes(item));
    }
    return '(' + text + ')';
}

} // namespace cairn::detail
