#include "backend/csv/cell_reader.hpp"

#include <cairn/detail/reserved_ids.hpp>

#include "backend/csv/cell_text.hpp"
#include "core/text.hpp"
#include "stream/conversions.hpp"
#include "stream/time_text.hpp"

#include <ratio>

namespace cairn::csv {
namespace {

using schema::Kind;

Result<Node> at_cell(const Row& row, std::size_t column, Result<Node> value) {
    if (value) return value;
    return row.error(column, value.error().code(), value.error().cause());
}

/// A spreadsheet may show a whole number as 3.00.
std::string_view without_zero_fraction(std::string_view number) {
    const std::size_t point = number.find('.');
    const bool is_zero =
        point != std::string_view::npos && number.find_first_not_of('0', point + 1) == std::string_view::npos;
    return is_zero ? number.substr(0, point) : number;
}

Result<Node> read_bool(std::string_view text) {
    if (const std::optional<bool> truth = truth_of(text)) return Node::of(*truth);
    if (const std::optional<bool> answer = stream::parse_answer(text)) return Node::of(*answer);
    return Node::parse(Type::boolean, text);
}

/// `text` has a unit. `stored` is s_int64 for nanoseconds, or double for seconds.
Result<Node> read_time(std::string_view text, Type stored) {
    const detail::Tick tick{1, stored == Type::s_int64 ? std::nano::den : 1};
    stream::Scalar time{stored};
    return detail::read_time({Type::string, bytes_of(text)}, tick, stored, time.bytes.data()).and_then([&] {
        return Node::parse(stored, stream::scalar_text(time.value()));
    });
}

Result<Node> read_name(std::string_view text, const schema::StoredType& type) {
    const std::string_view name = name_like(text, type);
    return name.empty() ? schema::unknown_enumerator(text, type.nearest(text)) : Node::of(name);
}

} // namespace

std::string_view name_like(std::string_view text, const schema::StoredType& type) {
    if (const schema::Member* exact = type.find(core::trim(text))) return exact->name;
    const auto is_alike = [&](const schema::Member& member) { return folded(member.name) == folded(text); };
    if (std::ranges::count_if(type.members, is_alike) != 1) return {};
    return std::ranges::find_if(type.members, is_alike)->name;
}

Result<Node> CellReader::read(const Row& row, const Field& field, const schema::Cursor& expected, const Node* old) {
    const std::size_t column = *field.column;
    if (!takes_errors_ && is_error_value(row.text(column))) {
        return row.error(column, ErrorCode::ambiguous,
                         core::quoted(row.text(column)) +
                             " is a spreadsheet's error; mend the formula, or give --as-typed if it is meant as text");
    }
    if (expected.type() != nullptr && !expected.is(Kind::any)) return read_by_schema(row, column, expected, old);
    if (detail::is_version(field.step.id) || field.step.id == detail::reference_id)
        return read_as(Type::u_int32, row, column);

    const bool has_own_type = old != nullptr && !old->is_container() && old->type() != Type::null;
    const std::optional<Type> known = has_own_type ? old->type() : field.usual.value_type;
    if (known && stream::is_number(*known) && form_ == Form::json) return read_untyped_number(*known, row, column);
    const Result<Type> type = known ? *known : columns_.type_of(column);
    return type.and_then([&](Type found) { return read_as(found == Type::null ? Type::string : found, row, column); });
}

bool CellReader::holds_text(const Field& field) {
    if (!field.column) return false;
    if (field.usual.value_type) return field.usual.value_type == Type::string;
    return columns_.type_of(*field.column).value_or(Type::null) == Type::string;
}

Result<Node> CellReader::read_by_schema(const Row& row, std::size_t column, const schema::Cursor& expected,
                                        const Node* old) {
    const schema::StoredType& type = *expected.type();
    if (type.is_char_array()) return read_as(Type::string, row, column);
    switch (type.kind) {
    case Kind::scalar: return read_as(type.number, row, column);
    case Kind::duration: {
        const bool shows_seconds = old != nullptr && old->type() == Type::float64;
        const Type stored = shows_seconds ? Type::float64 : *expected.scalar_type();
        if (stream::split_time(row.text(column))) return at_cell(row, column, read_time(row.text(column), stored));
        return read_as(stored, row, column);
    }
    case Kind::text:
    case Kind::flags: return read_as(Type::string, row, column);
    case Kind::either: return read_either(row, column, expected);
    case Kind::blob: return read_as(Type::blob, row, column);
    case Kind::enumeration: return at_cell(row, column, read_name(unguarded(row.text(column)), type));
    default:
        return row.error(column, ErrorCode::wrong_type,
                         "one cell can't hold " + type.name + "; give each part a column, as in tags[0] or position.x");
    }
}

Result<Node> CellReader::read_either(const Row& row, std::size_t column, const schema::Cursor& expected) {
    const std::string_view text = row.text(column);
    const bool is_code = text.size() > 1 && (text[0] == '+' || (text[0] == '0' && core::is_digit(text[1])));
    const bool takes_text = std::ranges::count(expected.type()->classes, detail::ValueClass::text) != 0;
    std::optional<Type> shown;
    if (truth_of(text)) {
        shown = Type::boolean;
    } else if (is_number_with_either_mark(text) && !(is_code && takes_text)) {
        const Result<std::optional<std::string>> number = columns_.number_at(row, column);
        if (!number) return number.error();
        shown = stream::is_whole_number(number->value_or(".")) ? Type::s_int64 : Type::float64;
    }
    for (const Type type : {shown.value_or(Type::string), Type::string}) {
        const schema::Cursor one = expected.chosen({type, type == Type::string ? bytes_of(text) : Bytes()});
        if (!one.is(Kind::either)) return read_by_schema(row, column, one, nullptr);
    }
    return row.error(column, ErrorCode::wrong_type,
                     "wanted " + expected.type()->name + ", found " + core::quoted(text));
}

Result<Node> CellReader::read_as(Type type, const Row& row, std::size_t column) {
    const std::string_view text = unguarded(row.text(column));
    if (type == Type::boolean) return at_cell(row, column, read_bool(text));
    if (!stream::is_number(type)) return at_cell(row, column, Node::parse(type, text));
    const Result<std::optional<std::string>> number = columns_.number_at(row, column, !stream::is_real(type));
    if (!number) return number.error();
    if (const std::optional<std::string>& digits = *number) {
        const std::string_view usable = stream::is_real(type) ? *digits : without_zero_fraction(*digits);
        return at_cell(row, column, Node::parse(type, usable));
    }
    // It may yet be an infinity or a NaN.
    if (!is_number_with_either_mark(text)) return at_cell(row, column, Node::parse(type, text));
    return row.error(column, ErrorCode::damaged,
                     core::quoted(text) + " is no number with the mark that --decimal gives");
}

Result<Node> CellReader::read_untyped_number(Type usual, const Row& row, std::size_t column) {
    const Result<std::optional<std::string>> number = columns_.number_at(row, column, !stream::is_real(usual));
    if (!number) return number.error();
    // A spreadsheet may have rounded an integer that it shows with an exponent.
    if (number->value_or("").find('e') != std::string::npos) return read_as(usual, row, column);
    for (const Type type : {usual, Type::s_int64, Type::u_int64}) {
        if (Result<Node> value = read_as(type, row, column)) return value;
    }
    // A key such as 2.10 would lose a digit.
    return read_as(columns_.is_key(column) ? usual : Type::float64, row, column);
}

} // namespace cairn::csv
