#include "backend/csv/cell_text.hpp"

#include "core/text.hpp"

#include <algorithm>
#include <array>

namespace cairn::csv {
namespace {

constexpr std::string_view decimal_digits = "0123456789";
constexpr std::string_view minus_sign = "\xE2\x88\x92";

bool skip(std::string_view& text, std::string_view expected) {
    const bool is_there = text.starts_with(expected);
    if (is_there) text.remove_prefix(expected.size());
    return is_there;
}

std::string_view take_digits(std::string_view& text) {
    const std::string_view taken = text.substr(0, text.find_first_not_of(decimal_digits));
    text.remove_prefix(taken.size());
    return taken;
}

bool skip_group_separator(std::string_view& text, char decimal_mark) {
    // The other mark, apostrophes, and spaces that break or don't.
    const std::array<std::string_view, 6> separators{
        decimal_mark == '.' ? "," : ".", "'", "\xE2\x80\x99", " ", no_break_space, "\xE2\x80\xAF"};
    return std::ranges::any_of(separators, [&](std::string_view separator) { return skip(text, separator); });
}

std::optional<std::string> take_whole_part(std::string_view& text, char decimal_mark) {
    std::string whole(take_digits(text));
    const bool may_have_groups = !whole.empty() && whole.size() <= 3 && whole[0] != '0';
    while (may_have_groups && skip_group_separator(text, decimal_mark)) {
        const std::string_view group = take_digits(text);
        if (group.size() != 3) return std::nullopt;
        whole += group;
    }
    return whole;
}

bool is_formula(std::string_view text) {
    if (text.starts_with('\t') || text.starts_with('\r') || text.starts_with('\n')) return true;
    // The last four are the full-width signs, which East Asian versions take too.
    constexpr std::array<std::string_view, 8> signs{
        "=", "+", "-", "@", "\xEF\xBC\x9D", "\xEF\xBC\x8B", "\xEF\xBC\x8D", "\xEF\xBC\xA0"};
    return std::ranges::any_of(signs, [&](std::string_view sign) { return core::trim(text).starts_with(sign); });
}

bool is_like_a_value(std::string_view text) {
    const bool is_like_a_date = text.find_first_of(decimal_digits) != std::string_view::npos &&
                                text.find_first_not_of("0123456789 .,:/-%") == std::string_view::npos;
    return is_like_a_date || truth_of(text) || is_number_with_either_mark(text);
}

bool needs_guard(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of('\''), text.size()));
    return core::trim(text).empty() || is_formula(text) || is_like_a_value(text);
}

} // namespace

std::optional<std::string> plain_number(std::string_view text, char decimal_mark) {
    text = core::trim(text);
    std::string number;
    if (skip(text, "-") || skip(text, minus_sign)) {
        number = '-';
    } else {
        skip(text, "+");
    }
    const std::optional<std::string> whole = take_whole_part(text, decimal_mark);
    if (!whole) return std::nullopt;
    number += whole->empty() ? "0" : *whole;
    if (skip(text, {&decimal_mark, 1})) {
        const std::string_view fraction = take_digits(text);
        if (fraction.empty()) return std::nullopt;
        number.append(".").append(fraction);
    } else if (whole->empty()) {
        return std::nullopt;
    }
    if (skip(text, "e") || skip(text, "E")) {
        number += 'e';
        if (!skip(text, "+") && skip(text, "-")) number += '-';
        const std::string_view exponent = take_digits(text);
        if (exponent.empty()) return std::nullopt;
        number += exponent;
    }
    return text.empty() ? std::optional(number) : std::nullopt;
}

bool is_number_with_either_mark(std::string_view text) { return plain_number(text, '.') || plain_number(text, ','); }

std::optional<bool> truth_of(std::string_view text) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 6> words{{{"true", "false"},
                                                                                  {"wahr", "falsch"},
                                                                                  {"vrai", "faux"},
                                                                                  {"verdadero", "falso"},
                                                                                  {"verdadeiro", "falso"},
                                                                                  {"vero", "falso"}}};
    text = core::trim(text);
    for (const auto& [yes, no] : words) {
        if (core::equal_ignoring_case(text, yes)) return true;
        if (core::equal_ignoring_case(text, no)) return false;
    }
    return std::nullopt;
}

bool is_long_integer(std::string_view text) {
    skip(text, "-");
    return text.size() > 11 && text[0] != '0' && text.find_first_not_of(decimal_digits) == std::string_view::npos;
}

std::string guarded(std::string_view text) { return std::string(needs_guard(text) ? "'" : "").append(text); }

std::string_view unguarded(std::string_view text) {
    return text.starts_with('\'') && needs_guard(text) ? text.substr(1) : text;
}

std::string folded(std::string_view name) {
    std::string kept;
    while (!name.empty()) {
        if (skip(name, no_break_space)) continue;
        if (!core::is_space(name[0]) && name[0] != '_' && name[0] != '-') kept += core::lower(name[0]);
        name.remove_prefix(1);
    }
    return kept;
}

} // namespace cairn::csv
