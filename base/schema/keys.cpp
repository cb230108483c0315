#include "schema/keys.hpp"

#include <cairn/detail/reserved_ids.hpp>

#include "stream/scalar.hpp"

namespace cairn::schema {
namespace {

std::string raw_identity(const Value& value) {
    return static_cast<char>(value.type) + std::string(text_of(value.bytes));
}

void append_part(std::string& whole, const std::string& part) { whole += std::to_string(part.size()) + ':' + part; }

std::string number_identity(const Value& value, Type type) {
    stream::ScalarBytes bytes{};
    if (double number = 0; detail::read_scalar(value, number) && number == 0) return "0"; // Whatever its sign.
    return detail::convert_number(value, type, bytes.data()) ? raw_identity({type, bytes}) : raw_identity(value);
}

std::string enum_identity(const Value& value, const StoredType& type) {
    if (value.type != Type::string) return std::to_string(flag_bits(value).value_or(0));
    const std::string_view text = text_of(value.bytes);
    std::int64_t number = 0;
    for (const std::string_view name : type.kind == Kind::flags ? split_flags(text) : std::vector{text}) {
        if (const Member* enumerator = type.find(name)) number |= enumerator->number;
    }
    return std::to_string(number);
}

std::string time_identity(const Value& value, const StoredType& type) {
    stream::ScalarBytes count{};
    return detail::read_time(value, type.tick, type.number, count.data()) ? raw_identity({type.number, count})
                                                                          : raw_identity(value);
}

std::string struct_identity(Bytes records, const StoredType& type) {
    std::string whole;
    const std::vector<Entry> found = match_fields(type, records);
    for (std::size_t index = 0; index < found.size(); ++index) {
        const Member& field = type.members[index];
        if (found[index].id.data() != nullptr) {
            append_part(whole, identity_of(found[index].value(), *field.type));
        } else {
            // A default that is a list isn't followed, as it might lead to itself.
            const bool is_known = field.default_value && !stream::is_container(field.default_value->type);
            append_part(whole, is_known ? identity_of(*field.default_value, *field.type) : "");
        }
    }
    return whole;
}

std::string elements_identity(const Value& value, const StoredType& type) {
    const Result<Elements> elements = elements_of(value, MixedIds::allow);
    if (!elements || (type.kind == Kind::tuple && elements->column.count != type.parts.size()))
        return raw_identity(value);
    std::string whole;
    detail::ColumnCursor cursor(elements->column);
    for (std::size_t index = 0; index < elements->column.count; ++index) {
        append_part(whole, identity_of(cursor.next(), *type.parts[type.kind == Kind::tuple ? index : 0]));
    }
    return whole;
}

/// The struct that a value holds, behind optionals, a shared pointer and a `$type`.
std::optional<TypedValue> as_struct(TypedValue held, SharedTable& shared) {
    held.type = &held_type(*held.type);
    if (held.type->kind == Kind::shared) {
        const Result<SharedTable::Object*> object = shared.find(held.value);
        if (!object) return std::nullopt;
        held = {(*object)->value(), &held_type(*held.type->parts[0])};
    }
    if (held.type->is_choice()) {
        const Result<Value> name = find_tagged(held.value, detail::type_id);
        const Member* alternative = name ? held.type->find_alternative(text_of(name->bytes)) : nullptr;
        if (alternative == nullptr) return std::nullopt;
        held.type = alternative->type;
    }
    return held.type->kind == Kind::structure && held.value.type == Type::list ? std::optional(held) : std::nullopt;
}

} // namespace

std::string identity_of(const Value& value, const StoredType& type) {
    if (value.type == Type::null) return raw_identity(value);
    const StoredType& held = held_type(type);
    if (held.is_number()) return number_identity(value, held.number);
    if (held.is_enum()) return enum_identity(value, held);
    if (held.kind == Kind::duration) return time_identity(value, held);
    if (held.kind == Kind::sequence || held.kind == Kind::tuple) return elements_identity(value, held);
    if (held.kind == Kind::structure && value.type == Type::list) return struct_identity(value.bytes.subspan(1), held);
    if (held.kind == Kind::shared) {
        if (const std::optional<std::uint32_t> index = index_in_pointer(value)) return std::to_string(*index);
    }
    return raw_identity(value);
}

std::optional<TypedValue> key_of(TypedValue element, const RecordPath& path, SharedTable& shared) {
    for (const RecordPath::Step& step : path.steps) {
        const std::optional<TypedValue> holder = as_struct(element, shared);
        const Member* field = holder ? holder->type->find(step.id) : nullptr;
        if (field == nullptr) return std::nullopt;
        const Entry record =
            match_fields(*holder->type, holder->value.bytes.subspan(1))[holder->type->number_of(*field)];
        const std::optional<Value> value = record.id.data() != nullptr ? record.value() : field->default_value;
        if (!value) return std::nullopt;
        element = {*value, field->type};
    }
    return element.value.type != Type::null ? std::optional(element) : std::nullopt;
}

} // namespace cairn::schema
