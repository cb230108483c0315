#include "backend/csv/columns.hpp"

#include "backend/csv/cell_text.hpp"
#include "core/text.hpp"
#include "stream/conversions.hpp"

#include <algorithm>
#include <set>

namespace cairn::csv {
namespace {

constexpr std::string_view advice_on_marks = "; settle it with --decimal point or --decimal comma";

bool has(std::string_view text, char c) { return text.find(c) != std::string_view::npos; }

bool has_leading_zero(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of("+-"), text.size()));
    return text.size() > 1 && text[0] == '0' && core::is_digit(text[1]);
}

/// Such as the colour 123E45. A spreadsheet gives its exponents a sign.
bool is_like_hex(std::string_view text) {
    return has(text, 'E') && text.find_first_of("+-.,") == std::string_view::npos;
}

bool is_plain_integer(std::string_view cell) {
    if (is_long_integer(unguarded(cell))) return true;
    const std::optional<stream::Scalar> integer = stream::untyped_integer({}, core::trim(cell));
    return integer && stream::scalar_text(integer->value()) == core::trim(cell);
}

/// Whether a double keeps a whole number's every digit.
bool is_exact_as_double(std::string_view number) {
    const std::optional<stream::Scalar> integer = stream::untyped_integer({}, number);
    stream::ScalarBytes unused{};
    return integer && detail::convert_number(integer->value(), Type::float64, unused.data());
}

} // namespace

Columns::Columns(const Sheet& sheet, const CsvOptions& options)
    : sheet_(sheet), decimal_mark_(options.decimal_mark), marks_(sheet.header.cells.size()), types_(marks_.size()),
      is_key_(marks_.size()) {
    for (const Row& row : sheet.rows) {
        for (std::size_t column = 0; column < std::min(row.cells.size(), marks_.size()); ++column) {
            if (row.text(column).find_first_of(".,") == std::string_view::npos) continue;
            const bool takes_point = plain_number(row.text(column), '.').has_value();
            if (takes_point == plain_number(row.text(column), ',').has_value()) continue;
            const char mark = takes_point ? '.' : ',';
            marks_[column].add(mark);
            marks_in_file_.add(mark);
        }
    }
}

Result<std::optional<std::string>> Columns::number_at(const Row& row, std::size_t column, bool is_integer) const {
    const std::string_view text = unguarded(row.text(column));
    if (decimal_mark_) return plain_number(text, *decimal_mark_);
    std::optional<std::string> with_point = plain_number(text, '.');
    std::optional<std::string> with_comma = plain_number(text, ',');
    if (!with_point || !with_comma || with_point == with_comma) return with_point ? with_point : with_comma;

    const Marks& marks = marks_[column];
    if (marks.point != marks.comma) return marks.point ? with_point : with_comma;
    const bool file_has_points = sheet_.delimiter == ',' || (marks_in_file_.point && !marks_in_file_.comma);
    if (has(text, '.') && !marks.comma && file_has_points && !is_integer) return with_point;
    return row.error(column, ErrorCode::ambiguous,
                     core::quoted(core::trim(text)) + " may be " + *with_point + " or " + *with_comma +
                         std::string(advice_on_marks));
}

Result<Type> Columns::type_of(std::size_t column) {
    if (!types_[column]) types_[column] = infer_type(column);
    return *types_[column];
}

char Columns::usual_mark() const {
    return decimal_mark_.value_or(marks_in_file_.comma && !marks_in_file_.point ? ',' : '.');
}

bool Columns::may_be_number(std::string_view text) const {
    if (unguarded(text) != text) return is_long_integer(unguarded(text));
    text = core::trim(text);
    const bool may_group_by_spaces = decimal_mark_ == ',' || sheet_.delimiter == ';';
    if (has_leading_zero(text) || is_like_hex(text) || (has(text, ' ') && !may_group_by_spaces)) return false;
    if (decimal_mark_) return plain_number(text, *decimal_mark_).has_value();
    if (plain_number(text, '.')) return true;
    // Among commas, 1.200.300 is likelier to be a version than a million.
    return plain_number(text, ',') && (sheet_.delimiter != ',' || has(text, ','));
}

Result<Type> Columns::infer_type(std::size_t column) {
    std::vector<const Row*> filled;
    for (const Row& row : sheet_.rows) {
        if (row.is_filled(column)) filled.push_back(&row);
    }
    if (filled.empty()) return Type::null;
    const auto is_integer = [&](const Row* row) { return is_plain_integer(row->text(column)); };
    if (is_key_[column]) return std::ranges::all_of(filled, is_integer) ? number_type_of(column, filled) : Type::string;
    if (std::ranges::all_of(filled, [&](const Row* row) { return truth_of(row->text(column)).has_value(); }))
        return Type::boolean;
    const auto is_text = [&](const Row* row) { return !may_be_number(row->text(column)); };
    const auto texts = static_cast<std::size_t>(std::ranges::count_if(filled, is_text));
    if (texts == 0) return number_type_of(column, filled);
    if (texts * 2 < filled.size()) {
        const Row& first = **std::ranges::find_if(filled, is_text);
        const std::string text = core::quoted(first.text(column)) + " is no number, so its whole column is text";
        notices.push_back(first.notice(column, NoticeCode::inexact, text));
    }
    return Type::string;
}

Result<Type> Columns::number_type_of(std::size_t column, std::span<const Row* const> filled) const {
    std::set<Type> ruled_out;
    constexpr std::array candidates{Type::s_int32, Type::s_int64, Type::u_int64, Type::float64};
    for (const Row* row : filled) {
        const std::string_view text = unguarded(row->text(column));
        if (!decimal_mark_ && sheet_.delimiter == ',' && !plain_number(text, '.')) {
            return row->error(column, ErrorCode::ambiguous,
                              core::quoted(text) + " may be text, or a number with a decimal comma" +
                                  std::string(advice_on_marks));
        }
        const Result<std::optional<std::string>> number = number_at(*row, column);
        if (!number) return number.error();
        const std::string digits = number->value_or("");
        for (const Type type : candidates) {
            if (!ruled_out.contains(type) && !stream::can_parse_scalar(type, digits)) ruled_out.insert(type);
        }
        if (is_long_integer(digits) && !is_exact_as_double(digits)) ruled_out.insert(Type::float64);
    }
    const auto type = std::ranges::find_if(candidates, [&](Type each) { return !ruled_out.contains(each); });
    return type != candidates.end() ? *type : Type::string;
}

} // namespace cairn::csv
