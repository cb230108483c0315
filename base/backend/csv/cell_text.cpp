#include "backend/csv/cell_text.hpp"

#include "core/number_text.hpp"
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

/// Whether it names a month or a day in English, French, German, Italian, Portuguese or Spanish, or is short for one.
bool is_calendar_word(std::string_view word) {
    constexpr std::string_view words =
        " january february march april may june july august september october november december"
        " monday tuesday wednesday thursday friday saturday sunday"
        " janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre"
        " lundi mardi mercredi jeudi vendredi samedi dimanche"
        " januar februar marz mrz juni juli oktober dezember"
        " montag dienstag mittwoch donnerstag freitag samstag sonntag"
        " gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre dicembre"
        " janeiro fevereiro marco abril maio junho julho setembro outubro novembro dezembro"
        " enero febrero mayo junio julio septiembre octubre noviembre diciembre";
    return word.size() >= 3 && words.find(' ' + std::string(word)) != std::string_view::npos;
}

/// Such as the letters of an exponent, a time or a currency, which need a number or a sign beside them.
bool is_part_of_a_value(std::string_view word) {
    constexpr std::string_view words = " a am p pm m t z e h de r kr chf eur usd gbp zl ft ";
    return words.find(' ' + std::string(word) + ' ') != std::string_view::npos;
}

/// The text in lower case, with accents gone from the months' names, and one sign for all currencies.
std::string simplified(std::string_view text) {
    constexpr std::array<std::pair<std::string_view, char>, 17> replacements{{{"\xC3\xA9", 'e'},
                                                                              {"\xC3\x89", 'e'},
                                                                              {"\xC3\xBB", 'u'},
                                                                              {"\xC3\xA4", 'a'},
                                                                              {"\xC3\x84", 'a'},
                                                                              {"\xC3\xA7", 'c'},
                                                                              {"\xC2\xA3", '$'},
                                                                              {"\xC2\xA5", '$'},
                                                                              {"\xE2\x82\xAC", '$'},
                                                                              {"\xE2\x82\xBD", '$'},
                                                                              {"\xE2\x82\xA9", '$'},
                                                                              {"\xE2\x82\xB9", '$'},
                                                                              {"\xE5\xB9\xB4", '/'},
                                                                              {"\xE6\x9C\x88", '/'},
                                                                              {"\xE6\x97\xA5", '/'},
                                                                              {"\xE2\x80\xAF", ' '},
                                                                              {no_break_space, ' '}}};
    std::string simple;
    while (!text.empty()) {
        const auto found =
            std::ranges::find_if(replacements, [&](const auto& each) { return text.starts_with(each.first); });
        const bool is_replaced = found != replacements.end();
        simple += is_replaced ? found->second : core::lower(text.front());
        text.remove_prefix(is_replaced ? found->first.size() : 1);
    }
    return simple;
}

/// Whether it has only digits, signs, and the words of dates, times and money.
bool is_like_a_quantity(std::string_view text) {
    if (text.find_first_of(decimal_digits) == std::string_view::npos) return false;
    const std::string simple = simplified(text);
    for (std::string_view rest = simple; !rest.empty();) {
        if (std::string_view("0123456789 \t.,:/-+%$()'").find(rest.front()) != std::string_view::npos) {
            rest.remove_prefix(1);
            continue;
        }
        const std::string_view word = rest.substr(0, rest.find_first_not_of("abcdefghijklmnopqrstuvwxyz"));
        // A code such as a1 or e4 is no value.
        const bool starts_a_code = rest.size() == simple.size() && word.size() == 1 && !rest.starts_with("r$");
        if (word.empty() || starts_a_code || (!is_calendar_word(word) && !is_part_of_a_value(word))) return false;
        rest.remove_prefix(word.size());
    }
    return true;
}

bool is_like_a_value(std::string_view text) {
    return is_like_a_quantity(text) || truth_of(text) || is_number_with_either_mark(text) || is_error_value(text);
}

bool needs_guard(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of('\''), text.size()));
    return core::trim(text).empty() || is_formula(text) || is_like_a_value(text) || is_digest_header(text);
}

} // namespace

bool is_digest_header(std::string_view text) {
    return core::equal_ignoring_case(core::trim(text).substr(0, digest_header_start.size()), digest_header_start);
}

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

Decimal Decimal::of(std::string_view number) {
    Decimal decimal{skip(number, "-"), std::string(take_digits(number))};
    if (skip(number, ".")) {
        const std::string_view fraction = take_digits(number);
        decimal.digits += fraction;
        decimal.exponent = -static_cast<std::int64_t>(fraction.size());
    }
    // No type holds a number with a longer exponent.
    constexpr std::size_t longest_exponent = 9;
    std::int64_t power = 0;
    if (skip(number, "e")) core::parse_number(number.substr(0, longest_exponent), power);
    decimal.exponent += power;
    decimal.digits.erase(0, decimal.digits.find_first_not_of('0'));
    return decimal;
}

bool is_error_value(std::string_view text) {
    text = core::trim(text);
    constexpr std::array<std::string_view, 5> missing{"#N/A", "#NV", "#N/D", "#N/B", "#N/V"};
    if (std::ranges::find(missing, text) != missing.end()) return true;
    if (skip(text, "Err:") || skip(text, "Err :") || skip(text, "Fehler:"))
        return take_digits(text).size() == 3 && text.empty();
    // The others are a word in capitals, in the spreadsheet's language.
    const auto is_no_capital = [](char c) {
        return static_cast<unsigned char>(c) < 0x80 && (c < 'A' || c > 'Z') && c != '/' && c != '0' && c != ' ';
    };
    return text.size() > 4 && text.starts_with('#') && (text.ends_with('!') || text.ends_with('?')) &&
           std::ranges::none_of(text.substr(1, text.size() - 2), is_no_capital);
}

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
