#include "backend/csv/mangling.hpp"

#include "backend/csv/cell_text.hpp"
#include "core/number_text.hpp"
#include "core/text.hpp"
#include "stream/types.hpp"

#include <cmath>

namespace cairn::csv {
namespace {

/// A spreadsheet's general format shows any number of up to so many characters in full.
constexpr std::size_t longest_exact = 9;
/// Of a longer one it keeps at least five digits, so it is off by no more than this share.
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
    const bool is_fraction = std::trunc(*exact) != *exact;
    if (is_fraction && is_nearly(*shown, *exact * 1000, std::abs(*shown) * 1e-12))
        return refuse(" without its decimal mark, as a spreadsheet in another language saves it; type it again");

    const Decimal decimal = Decimal::of(number);
    if (!is_nearly(*shown, *exact, std::pow(10.0, static_cast<double>(decimal.exponent)) / 2)) return false;
    const bool is_long = core::text_without_exponent(*exact).size() > longest_exact;
    if (is_long && is_nearly(*shown, *exact, std::abs(*exact) * widest_shortening)) return true;
    if (number.find('e') != std::string::npos && decimal.digits.size() >= scientific_digits) return true;

    // One digit less in one cell, as from 1.5 to 2, is an ordinary edit.
    FormatSigns& signs = signs_in(column);
    const bool lost_several_digits = Decimal::of(core::text_without_exponent(*exact)).exponent < decimal.exponent - 1;
    if (signs.is_even && (signs.has_trace || lost_several_digits))
        return refuse(" as its column's format rounds it; save the sheet with a general format");
    signs.has_trace = true;
    return false;
}

ManglingDetector::FormatSigns& ManglingDetector::signs_in(std::size_t column) {
    const auto [known, is_new] = signs_.try_emplace(column);
    FormatSigns& signs = known->second;
    if (!is_new) return signs;
    std::optional<std::int64_t> exponent;
    for (const Row& row : sheet_.rows) {
        const std::string number = number_in(columns_, row, column);
        if (number.empty() || row.text(column).starts_with('\'')) continue;
        const std::int64_t own = Decimal::of(number).exponent;
        if (!exponent) exponent = own;
        signs.is_even = signs.is_even && own == *exponent;
        signs.has_trace = signs.has_trace || (own < 0 && number.ends_with('0'));
    }
    return signs;
}

} // namespace cairn::csv
