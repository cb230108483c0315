#include "stream/stand_ins.hpp"

#include <cairn/detail/access.hpp>
#include <cairn/detail/reserved_ids.hpp>

#include "core/hex.hpp"
#include "core/number_text.hpp"
#include "core/unicode.hpp"

#include <bit>
#include <cmath>
#include <limits>
#include <utility>

namespace cairn {
namespace {

using detail::Entry;
using detail::JsonOrigin;
using detail::Output;
using detail::take_entry;
using detail::Value;
using detail::ValueKind;

bool lies_between_two_floats(double number) {
    // In units of the floats' spacing there, which stays the same below the smallest normal float.
    using Float = std::numeric_limits<float>;
    int exponent = 0;
    std::frexp(number, &exponent);
    const double steps = std::ldexp(std::abs(number), Float::digits - std::max(exponent, Float::min_exponent));
    return exponent <= Float::max_exponent && steps - std::floor(steps) == 0.5;
}

void note_nearest(JsonOrigin& origin, std::uint64_t bits, std::optional<float> nearest) {
    std::optional<float>& known = origin.halfway_numbers.emplace(bits, nearest).first->second;
    if (known != nearest) known.reset();
}

Status parse_into(Type type, std::string_view text, std::byte* result) {
    stream::ScalarBytes bytes{};
    return stream::parse_scalar(type, text, bytes).transform([&] {
        std::copy_n(bytes.begin(), detail::scalar_width(type), result);
    });
}

bool names_a_real(std::string_view text) { return text == "inf" || text == "-inf" || text.starts_with("nan"); }

bool is_integer(Type type) { return stream::is_number(type) && !stream::is_real(type); }

/// Whether a list's ids are a map's keys, and the map would have been stored as an array of entries.
bool stands_in_for_entries(Bytes records, ValueKind wanted) {
    bool needs_entries = wanted == ValueKind::map_with_other_keys && !records.empty();
    while (!records.empty()) {
        const Entry record = take_entry(records);
        if (stream::as_member(record)) {
            needs_entries = true;
        } else if (record.id.empty() || record.id.starts_with('$')) {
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

void write_time(Output& out, const Value& integer, ValueKind wanted) {
    stream::Scalar time{wanted == ValueKind::real_time ? Type::float64 : Type::s_int64};
    const Status converted = stream::convert_untyped_scalar(integer, time.type, nullptr, time.bytes.data());
    if (converted) {
        out.copy({}, time.value());
    } else {
        out.fail(converted.error());
    }
}

bool is_stand_in(const Value& value, ValueKind wanted) {
    switch (wanted) {
    case ValueKind::blob: return value.type == Type::string;
    case ValueKind::whole_time:
    case ValueKind::real_time: return is_integer(value.type) && value.type != Type::s_int64;
    case ValueKind::tuple: return value.type == Type::array;
    default: return value.type == Type::list && stands_in_for_entries(value.bytes.subspan(1), wanted);
    }
}

} // namespace

void JsonOrigin::note_real(double number, std::string_view text) {
    float nearest = 0;
    if (lies_between_two_floats(number) && core::parse_number(text, nearest) == core::Parsed::ok)
        note_nearest(*this, std::bit_cast<std::uint64_t>(number), nearest);
}

void JsonOrigin::add(const JsonOrigin& other) {
    for (const auto& [bits, nearest] : other.halfway_numbers) note_nearest(*this, bits, nearest);
    has_typed_values = has_typed_values || other.has_typed_values;
}

Status detail::convert_scalar(const Value& from, Type to, const JsonOrigin* json, std::byte* result) {
    if (json != nullptr) return stream::convert_untyped_scalar(from, to, json, result);
    return convert_number(from, to, result) ? Status() : mismatch(from, to);
}

std::optional<stream::Scalar> stream::untyped_integer(std::string_view id, std::string_view text) {
    if (std::int64_t number = 0; core::parse_number(text, number) == core::Parsed::ok) {
        const bool is_index = id == detail::reference_id || id == detail::version_id;
        if (is_index && std::in_range<std::uint32_t>(number)) return Scalar::of(static_cast<std::uint32_t>(number));
        return std::in_range<std::int32_t>(number) ? Scalar::of(static_cast<std::int32_t>(number)) : Scalar::of(number);
    }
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

Result<Value> stream::stored_form(const Value& value, ValueKind wanted, const Limits& limits, Block& storage) {
    if (!is_stand_in(value, wanted)) return value;
    Writer writer(limits);
    Output& out = detail::Access::output(writer);
    switch (wanted) {
    case ValueKind::blob: write_blob(out, text_of(value.bytes)); break;
    case ValueKind::whole_time:
    case ValueKind::real_time: write_time(out, value, wanted); break;
    case ValueKind::tuple: write_parts(out, detail::column_of_array(value.bytes)); break;
    default: write_entries(out, value.bytes.subspan(1), wanted);
    }
    Result<Block> block = writer.finish();
    if (!block) return block.error().with_path({});
    storage = std::move(*block);
    return detail::value_of(*storage.view().begin());
}

bool stream::needs_member_record(std::string_view key) {
    return key.empty() || !detail::is_valid_id(key) || key == detail::member_id;
}

std::optional<stream::Member> stream::as_member(const Entry& record) {
    if (record.id != detail::member_id || record.type != Type::list) return std::nullopt;
    Bytes rest = record.bytes.subspan(1);
    const Entry key = rest.empty() ? Entry() : take_entry(rest);
    const Entry value = rest.empty() ? Entry() : take_entry(rest);
    const bool has_key = key.id == entry_key_id && key.type == Type::string;
    if (!has_key || value.id != entry_value_id || !rest.empty()) return std::nullopt;
    const std::string_view text = text_of(key.value().bytes);
    if (!needs_member_record(text) || !core::is_utf8(text)) return std::nullopt;
    return Member{text, value.value()};
}

} // namespace cairn
