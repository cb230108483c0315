#include "backend/csv/mangling.hpp"

#include "backend/csv/cell_text.hpp"
#include "core/number_text.hpp"
#include "core/text.hpp"
#include "stream/types.hpp"

#include <charconv>
#include <cmath>

namespace cairn::csv {
namespace {

/// A spreadsheet's general format shows any number of up to so many characters in full.
constexpr std::size_t longest_exact = 9;
/// Of a longer one it keeps at least so many digits, so it is off by no more than this share.
constexpr int kept_digits = 5;
constexpr double widest_shortening = 5e-5;
/// So many digits are in its scientific format.
constexpr std::size_t scientific_digits = 3;

std::optional<double> double_of(std::string_view text) {
    double number = 0;
    const bool is_finite = core::parse_number(text, number) == core::Parsed::ok && std::isfinite(number);
    return is_finite ? std::optional(number) : std::nullopt;
}

/// Empty if the cell is no number, or may be either of two.
std::string number_in(const Columns& columns, const Row& row, std::size_t column) {
    return columns.number_at(row, column).value_or(std::nullopt).value_or("");
}

bool is_nearly(double a, double b, double tolerance) { return std::abs(a - b) <= tolerance * (1 + 1e-9); }

} // namespace

bool is_long_fraction(const Node& value) {
    const std::optional<double> number = stream::is_real(value.type()) ? double_of(value.text()) : std::nullopt;
    return number && core::text_without_exponent(*number).size() > longest_exact;
}

std::string first_digits_of(std::string_view number) {
    const std::optional<double> value = double_of(number);
    if (!value) return {};
    std::array<char, core::longest_number> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), *value, std::chars_format::scientific,
                                       kept_digits - 1)
                             .ptr};
}

Result<bool> ManglingDetector::is_shortened(const Row& row, std::size_t column, const Node& value) {
    if (!stream::is_real(value.type()) || row.text(column).starts_with('\'')) return false;
    const std::string number = number_in(columns_, row, column);
    const std::optional<double> shown = double_of(number);
    const std::optional<double> exact = double_of(value.text());
    if (!shown || !exact) return false;

    const auto refuse = [&](const std::string& cause) {
        return row.error(column, ErrorCode::ambiguous,
                         core::quoted(core::trim(row.text(column))) + " may be " + value.text() + cause +
                             ", or give --as-typed if this is an edit");
    };
    // A spreadsheet takes the mark for one that groups digits where three or more follow. An export or a format may
    // have added zeros. With fewer, one cell alone is an ordinary edit, as from 1.5 to 15.
    FormatSigns& signs = signs_in(column);
    const std::int64_t decimals = -Decimal::of(core::text_without_exponent(*exact)).exponent;
    const auto is_shifted_by = [&](std::int64_t places) {
        const double shifted = *exact * std::pow(10.0, static_cast<double>(places));
        return places >= decimals &&
               is_nearly(*shown, shifted, std::abs(shifted) * (is_long_fraction(value) ? widest_shortening : 1e-12));
    };
    const bool lacks_mark = decimals > 0 && is_shifted_by(decimals);
    const bool is_grouped = decimals > 0 && (is_shifted_by(3) || (decimals == 3 && is_shifted_by(4)));
    if (is_grouped || (lacks_mark && (decimals > 3 || signs.has_cell_without_mark)))
        return refuse(" without its decimal mark, as a spreadsheet in another language saves it; type it again");
    signs.has_cell_without_mark = signs.has_cell_without_mark || lacks_mark;

    const Decimal decimal = Decimal::of(number);
    if (!is_nearly(*shown, *exact, std::pow(10.0, static_cast<double>(decimal.exponent)) / 2)) return false;
    if (is_long_fraction(value) && is_nearly(*shown, *exact, std::abs(*exact) * widest_shortening)) return true;
    if (number.find('e') != std::string::npos && decimal.digits.size() >= scientific_digits) return true;

    // One digit less in one cell, as from 1.5 to 2, is an ordinary edit.
    const bool lost_several_digits = decimals + decimal.exponent > 1;
    const bool has_most_decimals = decimal.exponent <= signs.lowest_exponent;
    if (signs.padded_exponents.contains(decimal.exponent) ||
        (has_most_decimals && (signs.has_rounded_cell || lost_several_digits)))
        return refuse(" as its column's format rounds it; save the sheet with a general format");
    signs.has_rounded_cell = signs.has_rounded_cell || has_most_decimals;
    return false;
}

ManglingDetector::FormatSigns& ManglingDetector::signs_in(std::size_t column) {
    const auto [known, is_new] = signs_.try_emplace(column);
    FormatSigns& signs = known->second;
    if (!is_new) return signs;
    for (const Row& row : sheet_.rows) {
        const std::string number = number_in(columns_, row, column);
        if (number.empty() || row.text(column).starts_with('\'')) continue;
        const std::int64_t own = Decimal::of(number).exponent;
        signs.lowest_exponent = std::min(signs.lowest_exponent, own);
        if (own < 0 && number.ends_with('0')) signs.padded_exponents.insert(own);
    }
    return signs;
}

} // namespace cairn::csv
