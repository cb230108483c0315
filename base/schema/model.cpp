#include "schema/model.hpp"

#include "core/nearest_name.hpp"
#include "core/text.hpp"

namespace cairn::schema {

SchemaVersion StoredType::version_in(std::string_view id) const {
    const auto is_it = [&](const SchemaVersion& version) { return version.id == id || version.was(id); };
    const auto found = std::ranges::find_if(versions, is_it);
    return found != versions.end() ? *found : SchemaVersion{std::string(id)};
}

bool StoredType::has_text_keys() const { return held_type(*parts[0]).kind == Kind::text; }

const Member* StoredType::find(std::string_view member_name) const {
    const auto found = member_numbers.find(member_name);
    return found != member_numbers.end() ? &members[found->second] : nullptr;
}

const Member* StoredType::find_alternative(std::string_view stored_name) const {
    const Member* found = find(stored_name);
    if (found != nullptr || kind != Kind::variant) return found;
    for (const Member& member : members) {
        if (!is_same_number_family(stored_name, member.name)) continue;
        if (found != nullptr) return nullptr;
        found = &member;
    }
    return found;
}

std::string_view StoredType::nearest(std::string_view typed) const {
    core::NearestName nearest(typed);
    for (const Member& member : members) nearest.offer(member.name);
    return nearest.name();
}

Result<const StoredType*> StoredType::part_for(const Value& value) const {
    return detail::find_untagged(classes, value).transform([&](std::size_t index) { return parts[index]; });
}

const StoredType& without_aliases(const StoredType& type) {
    const StoredType* inner = &type;
    while (inner->kind == Kind::alias) inner = inner->parts[0];
    return *inner;
}

const StoredType& held_type(const StoredType& type) {
    const StoredType* inner = &type;
    while (inner->kind == Kind::alias || inner->kind == Kind::optional) inner = inner->parts[0];
    return *inner;
}

std::optional<detail::ValueClass> class_of(const StoredType& type) {
    using detail::ValueClass;
    const StoredType& own = without_aliases(type);
    switch (own.kind) {
    case Kind::null: return ValueClass::null;
    case Kind::scalar: return detail::class_of(own.number);
    case Kind::text:
    case Kind::enumeration:
    case Kind::flags: return ValueClass::text;
    case Kind::sequence: return ValueClass::array;
    case Kind::block:
    case Kind::map:
    case Kind::tuple:
    case Kind::structure:
    case Kind::variant:
    case Kind::base: return ValueClass::object;
    default: return std::nullopt;
    }
}

bool is_own_list(const StoredType& type, Type sole) {
    const Kind kind = (sole == Type::null ? without_aliases(type) : held_type(type)).kind;
    return kind == Kind::tuple || kind == Kind::block;
}

Error unknown_enumerator(std::string_view name, std::string_view nearest) {
    return {ErrorCode::unknown_name, "unknown enumerator " + core::quoted(name) + suggestion(nearest)};
}

std::vector<Entry> match_fields(const StoredType& type, Bytes records) {
    std::vector<Entry> found(type.members.size());
    while (!records.empty()) {
        const Entry record = detail::take_entry(records);
        const Member* field = type.find(record.id);
        if (field == nullptr) continue;
        // The first record of an id counts, and the current id beats a former one.
        Entry& best = found[type.number_of(*field)];
        if (best.id.data() == nullptr || (record.id == field->name && best.id != field->name)) best = record;
    }
    return found;
}

} // namespace cairn::schema
