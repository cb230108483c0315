#include "schema/identity.hpp"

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
    const Result<Column> elements = elements_of(value, MixedIds::allow);
    if (!elements || (type.kind == Kind::tuple && elements->count != type.parts.size())) return raw_identity(value);
    std::string whole;
    detail::ColumnCursor cursor(*elements);
    for (std::size_t index = 0; index < elements->count; ++index) {
        append_part(whole, identity_of(cursor.next(), *type.parts[type.kind == Kind::tuple ? index : 0]));
    }
    return whole;
}

template <class Number>
void append_number(std::string& whole, char kind, Number number) {
    whole += kind;
    whole += text_of(std::as_bytes(std::span(&number, 1)));
}

/// False unless the value is exactly such a number.
template <class Number>
bool append_as(std::string& whole, char kind, const Value& value) {
    Number number{};
    if (!detail::read_scalar(value, number)) return false;
    append_number(whole, kind, number);
    return true;
}

void append_text(std::string& whole, Type type, std::string_view text) {
    whole += 't';
    append_number(whole, static_cast<char>(type), static_cast<std::uint32_t>(text.size()));
    whole += text;
}

} // namespace

void append_identity(std::string& whole, const Cell& value) {
    const Value& stored = value.value();
    const bool is_number = stream::is_number(stored.type) &&
                           (append_as<std::int64_t>(whole, 's', stored) ||
                            append_as<std::uint64_t>(whole, 'u', stored) || append_as<double>(whole, 'f', stored));
    if (is_number) return;
    if (!value.is_container()) {
        append_text(whole, stored.type, text_of(stored.bytes));
        return;
    }
    const Cells children(value);
    whole += stored.type == Type::list ? '{' : '[';
    for (std::size_t position = 0; position < children.size(); ++position) {
        append_text(whole, Type::string, children.id(position));
        append_identity(whole, children[position]);
    }
    whole += '.';
}

std::string identity_of(const Cell& value) {
    std::string whole;
    append_identity(whole, value);
    return whole;
}

std::string identity_of(const Value& value, const StoredType& type) {
    if (value.type == Type::null) return raw_identity(value);
    const StoredType& held = held_type(type);
    if (held.kind == Kind::either) {
        const Result<const StoredType*> part = held.part_for(value);
        return part ? (*part)->name + ' ' + identity_of(value, **part) : raw_identity(value);
    }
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

std::optional<std::string> label_text(const std::optional<Cell>& value) {
    if (!value || value->is_container() || value->type() == Type::null) return std::nullopt;
    if (stream::is_listable(value->type())) return stream::scalar_text(value->value());
    return std::string(text_of(value->value().bytes));
}

std::optional<TypedValue> key_of(Value element, Cursor at, const Key& key, SharedTable& shared) {
    for (const std::string& id : key.ids()) {
        if (at.is(Kind::shared)) {
            const Result<SharedTable::Object*> object = shared.find(element);
            if (!object) return std::nullopt;
            element = (*object)->value();
            at = at.part(0);
        }
        if (element.type != Type::list) return std::nullopt;
        at = at.inside(element);
        const StoredType* holder = at.current_struct();
        const Member* field = holder != nullptr ? holder->find(id) : nullptr;
        if (field == nullptr) return std::nullopt;
        const Entry record = match_fields(*holder, element.bytes.subspan(1))[holder->number_of(*field)];
        const std::optional<Value> value = record.id.data() != nullptr ? record.value() : field->default_value;
        if (!value) return std::nullopt;
        element = *value;
        at = Cursor(field->type);
    }
    return element.type != Type::null ? std::optional(TypedValue{element, at.type()}) : std::nullopt;
}

} // namespace cairn::schema
