#include "backend/json/json_spelling.hpp"

#include <cairn/detail/reserved_ids.hpp>

#include "backend/json/json_text.hpp"
#include "core/unicode.hpp"
#include "schema/typed_values.hpp"
#include "stream/children.hpp"
#include "stream/conversions.hpp"

namespace cairn::backend {
namespace {

using detail::Value;
using schema::Cursor;

bool comes_back_without_schema(std::string_view id, const Value& number) {
    if (stream::is_real(number.type)) return number.type == Type::float64 && is_finite(number);
    return stream::untyped_integer(id, stream::scalar_text(number))->type == number.type;
}

bool comes_back(std::string_view id, const Value& number, const Cursor& expected) {
    if (expected.is(schema::Kind::either))
        return is_finite(number) && expected.chosen(number).scalar_type() == number.type;
    if (expected.scalar_type()) return expected.scalar_type() == number.type;
    return comes_back_without_schema(id, number);
}

} // namespace

bool is_positional(const Value& list) {
    const auto is_anonymous = [](std::string_view id, std::size_t, const Value&) { return id.empty(); };
    return list.bytes.size() > 1 && stream::for_each_child(list, is_anonymous);
}

bool has_plain_keys(const Value& list) {
    return stream::for_each_child(list, [](std::string_view id, std::size_t, const Value& value) {
        if (id == detail::member_id) return stream::as_member({id, value.type, value.bytes}).has_value();
        return !id.empty() && core::is_utf8(id);
    });
}

Spelling SpellingChooser::choose(std::string_view id, const Value& value, const Cursor& expected) {
    switch (value.type) {
    case Type::null:
    case Type::boolean: return Spelling::plain;
    case Type::list: return choose_for_list(value, expected);
    case Type::array: return choose_for_array(value, expected);
    case Type::string: return core::is_utf8(text_of(value.bytes)) ? Spelling::plain : raw();
    case Type::character:
        if (!core::is_utf8(text_of(value.bytes))) return raw();
        return expected.is(schema::Kind::scalar) ? Spelling::plain : exact_or_plain(Spelling::typed, Loss::character);
    case Type::blob:
        return expected.is(schema::Kind::blob) ? Spelling::plain : exact_or_plain(Spelling::typed, Loss::blob);
    default: return stream::is_number(value.type) ? choose_for_number(id, value, expected) : raw();
    }
}

Spelling SpellingChooser::choose_for_number(std::string_view id, const Value& value, const Cursor& expected) {
    if (comes_back(id, value, expected)) return expected.is(schema::Kind::duration) ? Spelling::time : Spelling::plain;
    return exact_or_plain(Spelling::typed, is_finite(value) ? Loss::number_type : Loss::non_finite);
}

Spelling SpellingChooser::choose_for_list(const Value& list, const Cursor& expected) {
    if (is_positional(list))
        return expected.chosen(list).is(schema::Kind::tuple) ? Spelling::plain
                                                             : exact_or_plain(Spelling::typed, Loss::positional);
    if (!has_plain_keys(list)) return exact_or_plain(Spelling::raw, Loss::ids);
    return has_schema_ && schema::is_typed_value(list) ? Spelling::raw : Spelling::plain;
}

/// An array of numbers names their type once.
Spelling SpellingChooser::choose_for_array(const Value& array, const Cursor& expected) {
    const std::optional<Type> type = stream::listed_type(detail::column_of_array(array.bytes));
    if (!has_schema_ || !type || type == Type::boolean) return Spelling::plain;
    const Cursor inside = expected.inside(array);
    const auto is_plain = [&](std::string_view id, std::size_t position, const Value& number) {
        return comes_back(id, number, inside.child(id, position));
    };
    return stream::for_each_child(array, is_plain) ? Spelling::plain : Spelling::typed;
}

Spelling SpellingChooser::exact_or_plain(Spelling exact, Loss loss) {
    if (has_schema_) return exact;
    ++losses_[static_cast<std::size_t>(loss)];
    return Spelling::plain;
}

Spelling SpellingChooser::raw() {
    if (!has_schema_) ++losses_[static_cast<std::size_t>(Loss::raw)];
    return Spelling::raw;
}

std::string SpellingChooser::losses() const {
    constexpr std::array<std::string_view, static_cast<std::size_t>(Loss::count)> descriptions{
        "numbers lose their width",
        "infinities and NaNs become strings",
        "chars become strings",
        "blobs become strings of hex",
        "values that aren't Unicode become objects with $as",
        "lists without ids become arrays",
        "lists get new ids for records that have none in Unicode"};
    std::string text;
    for (std::size_t loss = 0; loss < losses_.size(); ++loss) {
        if (losses_[loss] == 0) continue;
        text += text.empty() ? "without a schema, JSON doesn't keep every type: " : ", ";
        text += std::string(descriptions[loss]) + " (" + std::to_string(losses_[loss]) + ')';
    }
    return text;
}

} // namespace cairn::backend
