#include "stream/stand_ins.hpp"

#include <cairn/detail/reserved_ids.hpp>

#include "core/number_text.hpp"
#include "core/unicode.hpp"

#include <bit>
#include <cmath>
#include <limits>

namespace cairn {
namespace {

using detail::Entry;
using detail::JsonOrigin;
using detail::take_entry;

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

} // namespace

void JsonOrigin::note_real(double number, std::string_view text) {
    const bool has_many_digits = std::abs(number) >= 0x1p53 || text.size() > std::numeric_limits<double>::digits10;
    const bool is_integer = std::trunc(number) == number && std::abs(number) < 0x1p64;
    if (has_many_digits && is_integer && !core::spells_exactly(text, number))
        rounded_integers.insert(std::bit_cast<std::uint64_t>(number));
    float nearest = 0;
    if (lies_between_two_floats(number) && core::parse_number(text, nearest) == core::Parsed::ok)
        note_nearest(*this, std::bit_cast<std::uint64_t>(number), nearest);
}

void JsonOrigin::add(const JsonOrigin& other) {
    for (const auto& [bits, nearest] : other.halfway_numbers) note_nearest(*this, bits, nearest);
    rounded_integers.insert(other.rounded_integers.begin(), other.rounded_integers.end());
    long_integers.insert(long_integers.end(), other.long_integers.begin(), other.long_integers.end());
    has_typed_values = has_typed_values || other.has_typed_values;
    finish();
}

void JsonOrigin::finish() { std::ranges::sort(long_integers); }

bool JsonOrigin::is_bare_integer(const Value& value) const {
    if (value.type != Type::s_int64) return stream::is_integer(value.type);
    return std::ranges::binary_search(long_integers, load_little<std::int64_t>(value.bytes.data()));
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
