#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// What one cell's text can mean.
namespace cairn::csv {

inline constexpr std::string_view no_break_space = "\xC2\xA0";
inline constexpr std::string_view digest_header_start = "cairn:digests";

/// Whether it heads a column of digests.
bool is_digest_header(std::string_view text);

/// The number as C spells it, if the text is one with this decimal mark. It may have groups of three digits.
std::optional<std::string> plain_number(std::string_view text, char decimal_mark);
bool is_number_with_either_mark(std::string_view text);

/// A number as it is written: its digits, times ten to the power of the exponent.
struct Decimal {
    /// From what `plain_number` gives.
    static Decimal of(std::string_view number);

    bool is_negative = false;
    /// Without zeros in front, so that 0 has none.
    std::string digits{};
    std::int64_t exponent = 0;
};

/// Whether it is what a spreadsheet shows for a formula that failed, such as #REF!.
bool is_error_value(std::string_view text);
/// Takes a spreadsheet's words for true and false, in any case.
std::optional<bool> truth_of(std::string_view text);

/// Whether it is a whole number so long that a spreadsheet would round it, as in 1.23457E+11.
bool is_long_integer(std::string_view text);

/// With an apostrophe in front, if a spreadsheet would run the text as a formula, or take it for a number, a date,
/// a time, money or an error, or if Cairn would take it for the header of digests.
std::string guarded(std::string_view text);
/// The reverse. An apostrophe alone is empty text.
std::string_view unguarded(std::string_view text);

/// A header or a name without its case, its spaces, its underscores and its dashes.
std::string folded(std::string_view name);

} // namespace cairn::csv
