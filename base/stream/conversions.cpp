#include "stream/conversions.hpp"

#include <cairn/detail/access.hpp>

#include "core/hex.hpp"
#include "core/number_text.hpp"
#include "core/text.hpp"
#include "stream/time_text.hpp"

#include <cmath>
#include <limits>
#include <utility>

namespace cairn {
namespace {

using core::Parsed;
using detail::Entry;
using detail::JsonOrigin;
using detail::Output;
using detail::take_entry;
using detail::Value;
using detail::ValueKind;
using stream::Widest;
using stream::with_number_type;

template <class Integer, class Real>
bool is_whole_and_in_range(Real number) {
    const Real past_largest = std::ldexp(Real{1}, std::numeric_limits<Integer>::digits);
    const Real smallest = std::is_signed_v<Integer> ? -past_largest : 0;
    return number >= smallest && number < past_largest && std::trunc(number) == number;
}

template <class To, class From>
bool fits(From number) {
    if constexpr (std::is_integral_v<To> && std::is_integral_v<From>) {
        return std::in_range<To>(number);
    } else if constexpr (std::is_integral_v<To>) {
        return is_whole_and_in_range<To>(number);
    } else if constexpr (std::is_integral_v<From>) {
        const auto real = static_cast<To>(number);
        return is_whole_and_in_range<From>(real) && static_cast<From>(real) == number;
    } else {
        const auto rounded = static_cast<To>(number);
        return std::isinf(rounded) == std::isinf(number) && (rounded == 0) == (number == 0);
    }
}

Parsed parse_bool(std::string_view text, std::byte& value) {
    text = core::trim(text);
    const bool is_true = text == "1" || core::equal_ignoring_case(text, "true");
    value = std::byte{is_true};
    if (is_true || text == "0" || core::equal_ignoring_case(text, "false")) return Parsed::ok;
    return Parsed::not_a_number;
}

Error does_not_fit(const std::string& number, Type type) {
    return {ErrorCode::out_of_range, number + " does not fit " + stream::describe(type)};
}

Error text_out_of_range(Type type, std::string_view text) {
    const std::string in_quotes = core::quoted(text);
    const Error error = does_not_fit(in_quotes.substr(1, in_quotes.size() - 2), type);
    const bool is_unsigned = with_number_type(type, [](auto zero) { return std::is_unsigned_v<decltype(zero)>; });
    if (is_unsigned && text.starts_with('-'))
        return error.with_cause(error.cause() + ": negative, and the type is unsigned");
    return error.with_cause(error.cause() + ": out of range");
}

Error text_is_no_scalar(Type type, std::string_view text) {
    std::string cause = "wanted " + stream::describe(type);
    if (type == Type::boolean) cause += " (0, 1, true or false)";
    cause += ", found " + (text.empty() ? "nothing" : core::quoted(text));
    if (stream::is_real(type) && text.find(',') != std::string_view::npos) {
        cause += "; write a point, not a decimal comma";
    }
    return {ErrorCode::damaged, cause};
}

Status parse_into(Type type, std::string_view text, std::byte* result) {
    stream::ScalarBytes bytes{};
    return stream::parse_scalar(type, text, bytes).transform([&] {
        std::copy_n(bytes.begin(), detail::scalar_width(type), result);
    });
}

/// Whether a list's ids are a map's keys, and the map would have been stored as an array of entries.
bool stands_in_for_entries(Bytes records, ValueKind wanted) {
    bool needs_entries = wanted == ValueKind::map_with_other_keys && !records.empty();
    while (!records.empty()) {
        const Entry record = take_entry(records);
        if (stream::as_member(record)) {
            needs_entries = true;
        } else if (record.id.empty() || record.id == detail::shared_id ||
                   (wanted == ValueKind::map_with_other_keys && record.id.starts_with('$'))) {
            return false;
        }
    }
    return needs_entries;
}

void write_entries(Output& out, Bytes records, ValueKind wanted) {
    out.open({}, Type::array);
    while (!records.empty()) {
        const Entry record = take_entry(records);
        const stream::Member member = stream::as_member(record).value_or(stream::Member{record.id, record.value()});
        const std::optional<stream::Scalar> number = stream::untyped_integer({}, member.key);
        out.open({}, Type::list);
        if (number && wanted == ValueKind::map_with_other_keys) {
            out.copy(stream::entry_key_id, number->value());
        } else {
            out.string(stream::entry_key_id, member.key);
        }
        out.copy(stream::entry_value_id, member.value);
        out.close();
    }
    out.close();
}

void write_parts(Output& out, const detail::Column& elements) {
    out.open({}, Type::list);
    detail::ColumnCursor cursor(elements);
    for (std::size_t left = elements.count; left > 0 && !out.has_failed(); --left) out.copy({}, cursor.next());
    out.close();
}

void write_blob(Output& out, std::string_view hex) {
    const Result<std::string> bytes = core::from_hex(hex);
    if (bytes) {
        out.copy({}, {Type::blob, bytes_of(*bytes)});
    } else {
        out.fail(bytes.error());
    }
}

bool is_stand_in(const Value& value, ValueKind wanted) {
    switch (wanted) {
    case ValueKind::blob: return value.type == Type::string;
    case ValueKind::whole_time:
    case ValueKind::real_time: return false;
    case ValueKind::tuple: return value.type == Type::array;
    default: return value.type == Type::list && stands_in_for_entries(value.bytes.subspan(1), wanted);
    }
}

} // namespace

Status stream::parse_scalar(Type type, std::string_view text, ScalarBytes& value) {
    const auto parse_number = [&]<class T>(T) {
        Widest<T> number{};
        const Parsed parsed = core::parse_number(text, number);
        if constexpr (std::is_integral_v<T>) {
            if (parsed == Parsed::ok && !std::in_range<T>(number)) return Parsed::out_of_range;
        }
        store_little(value.data(), static_cast<T>(number));
        return parsed;
    };
    const Parsed parsed = type == Type::boolean ? parse_bool(text, value[0]) : with_number_type(type, parse_number);
    if (parsed == Parsed::ok) return {};
    if (parsed == Parsed::out_of_range) return text_out_of_range(type, core::trim(text));
    return text_is_no_scalar(type, core::trim(text));
}

bool stream::can_parse_scalar(Type type, std::string_view text) {
    ScalarBytes unused{};
    return parse_scalar(type, text, unused).has_value();
}

Result<Bytes> stream::parse_value(Type type, std::string_view text, ScalarBytes& storage) {
    if (is_listable(type))
        return parse_scalar(type, text, storage).transform([&] { return Bytes(storage).first(scalar_width(type)); });
    if (type == Type::character) {
        if (text.size() > 1) return Error(ErrorCode::damaged, "wanted a char of one byte, found " + core::quoted(text));
        storage[0] = text.empty() ? std::byte{0} : bytes_of(text)[0];
        return Bytes(storage).first(1);
    }
    if (type == Type::string || type == Type::blob || is_later(type)) return bytes_of(text);
    if (core::trim(text).empty() && (type == Type::null || is_container(type))) return Bytes();
    return Error(ErrorCode::wrong_type,
                 "a " + describe(type) + " has no value of its own, found " + core::quoted(text));
}

std::optional<bool> stream::parse_answer(std::string_view text) {
    const std::string word = core::lower(core::trim(text));
    if (word == "yes" || word == "on") return true;
    if (word == "no" || word == "off") return false;
    return std::nullopt;
}

bool stream::names_a_real(std::string_view text) {
    if (!text.starts_with("nan")) return text == "inf" || text == "-inf";
    return can_parse_scalar(Type::float64, text) || can_parse_scalar(Type::float32, text);
}

bool stream::is_whole_number(std::string_view text) {
    return text.find_first_of(".eE") == std::string_view::npos && text != "-0";
}

Result<stream::Scalar> stream::untyped_number(std::string_view id, std::string_view text) {
    if (const std::optional<Scalar> integer = is_whole_number(text) ? untyped_integer(id, text) : std::nullopt)
        return *integer;
    Scalar real{Type::float64};
    return parse_scalar(real.type, text, real.bytes).transform([&] { return real; });
}

Type stream::type_of_untyped_number(Type usual, std::string_view text) {
    if (can_parse_scalar(usual, text)) return usual;
    const std::optional<Scalar> integer = untyped_integer({}, text);
    return integer ? integer->type : Type::float64;
}

bool detail::convert_number(const Value& from, Type to, std::byte* result) {
    if (!stream::is_number(from.type) || !stream::is_number(to)) return false;
    return with_number_type(from.type, [&]<class From>(From) {
        const auto number = static_cast<Widest<From>>(load_little<From>(from.bytes.data()));
        return with_number_type(to, [&]<class To>(To) {
            if (!fits<To>(number)) return false;
            store_little(result, static_cast<To>(number));
            return true;
        });
    });
}

Error detail::mismatch(const Value& found, Type wanted) {
    if (stream::is_number(found.type) && stream::is_number(wanted)) {
        return does_not_fit(stream::scalar_text(found), wanted);
    }
    std::string cause = "wanted " + stream::describe(wanted) + ", found " + stream::describe(found.type);
    if (stream::is_listable(found.type)) cause += ' ' + stream::scalar_text(found);
    if (found.type == Type::string) cause += ' ' + core::quoted(text_of(found.bytes));
    return {ErrorCode::wrong_type, cause};
}

Status detail::convert_scalar(const Value& from, Type to, const JsonOrigin* json, std::byte* result) {
    if (json != nullptr) return stream::convert_untyped_scalar(from, to, json, result);
    return convert_number(from, to, result) ? Status() : mismatch(from, to);
}

std::optional<stream::Scalar> stream::untyped_integer(std::string_view id, std::string_view text) {
    if (std::int64_t number = 0; core::parse_number(text, number) == core::Parsed::ok)
        return detail::put_untyped_integer(id, number, [](auto typed) { return Scalar::of(typed); });
    if (std::uint64_t number = 0; core::parse_number(text, number) == core::Parsed::ok) return Scalar::of(number);
    return std::nullopt;
}

Status stream::convert_untyped_scalar(const Value& from, Type to, const JsonOrigin* json, std::byte* result) {
    const std::string_view text = text_of(from.bytes);
    const bool is_char_as_string = from.type == Type::string && to == Type::character && text.size() == 1;
    if (from.type == to || is_char_as_string) {
        std::ranges::copy(from.bytes, result);
        return {};
    }
    if (is_integer(from.type) && is_real(to)) return parse_into(to, scalar_text(from), result);
    if (json != nullptr && from.type == Type::string && is_real(to) && names_a_real(text))
        return parse_into(to, text, result);
    if (json != nullptr && from.type == Type::float64 && is_integer(to) &&
        json->rounded_integers.contains(load_little<std::uint64_t>(from.bytes.data()))) {
        return Error(ErrorCode::out_of_range,
                     "was rounded to " + scalar_text(from) +
                         ", as it has a point or an exponent; write the integer's digits alone");
    }
    if (json != nullptr && from.type == Type::float64 && to == Type::float32) {
        const auto halfway = json->halfway_numbers.find(load_little<std::uint64_t>(from.bytes.data()));
        if (halfway != json->halfway_numbers.end()) {
            if (!halfway->second) {
                return Error(ErrorCode::out_of_range,
                             scalar_text(from) + " lies just between two floats, and is written in two ways that round "
                                                 "differently; write it with at most 9 digits");
            }
            store_little(result, *halfway->second);
            return {};
        }
    }
    return detail::convert_scalar(from, to, nullptr, result);
}

Result<Value> stream::stored_time(const Value& value, ValueKind wanted, const JsonOrigin& json,
                                  detail::FunctionRef<bool()> is_typed, Scalar& storage) {
    if (!json.is_bare_integer(value)) return value;
    std::int64_t nanoseconds = 0;
    const bool fits = detail::read_scalar(value, nanoseconds);
    // A floating count was always saved with a point.
    if (!fits || (nanoseconds != 0 && (wanted == ValueKind::real_time || is_typed())))
        return time_without_unit(scalar_text(value));
    storage = Scalar::of(nanoseconds);
    return storage.value();
}

Result<Value> stream::stored_form(const Value& value, ValueKind wanted, const Limits& limits, Block& storage) {
    if (!is_stand_in(value, wanted)) return value;
    Writer writer(limits);
    Output& out = detail::Access::output(writer);
    switch (wanted) {
    case ValueKind::blob: write_blob(out, text_of(value.bytes)); break;
    case ValueKind::tuple: write_parts(out, detail::column_of_array(value.bytes)); break;
    default: write_entries(out, value.bytes.subspan(1), wanted);
    }
    Result<Block> block = writer.finish();
    if (!block) return block.error().with_path({});
    storage = std::move(*block);
    return detail::value_of(*storage.view().begin());
}

} // namespace cairn
