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
                             "; type the value again, or give --as-typed if this is an edit");
    };
    const bool is_fraction = std::trunc(*exact) != *exact;
    if (is_fraction && is_nearly(*shown, *exact * 1000, std::abs(*shown) * 1e-12))
        return refuse(" without its decimal mark, as a spreadsheet in another language saves it");

    const Decimal decimal = Decimal::of(number);
    if (!is_nearly(*shown, *exact, std::pow(10.0, static_cast<double>(decimal.exponent)) / 2)) return false;
    const bool is_long = core::text_without_exponent(*exact).size() > longest_exact;
    if (is_long && is_nearly(*shown, *exact, std::abs(*exact) * widest_shortening)) return true;
    if (number.find('e') != std::string::npos && decimal.digits.size() >= scientific_digits) return true;
    if (has_fixed_decimals(column)) return refuse(" as its column's format rounds it");
    return false;
}

bool ManglingDetector::has_fixed_decimals(std::size_t column) {
    const auto [known, is_new] = fixed_decimals_.try_emplace(column, true);
    if (!is_new) return known->second;
    std::optional<std::int64_t> exponent;
    for (const Row& row : sheet_.rows) {
        const std::string number = number_in(columns_, row, column);
        if (number.empty() || row.text(column).starts_with('\'')) continue;
        if (!exponent) exponent = Decimal::of(number).exponent;
        known->second = known->second && Decimal::of(number).exponent == *exponent;
    }
    return known->second;
}

} // namespace cairn::csv
