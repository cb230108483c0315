#include "schema/soundness.hpp"

#include "core/text.hpp"
#include "schema/numbers.hpp"

namespace cairn::schema {
namespace {

/// Whether a field holds values of a wanted type, through optionals, containers and `either`s.
template <class IsWanted>
bool holds(const StoredType& field, IsWanted is_wanted) {
    std::set<const StoredType*> seen;
    for (std::vector waiting{&field}; !waiting.empty();) {
        const StoredType& type = held_type(*waiting.back());
        waiting.pop_back();
        if (!seen.insert(&type).second) continue;
        if (std::invoke(is_wanted, type)) return true;
        if (type.kind == Kind::map) waiting.push_back(type.parts[1]);
        if (type.kind == Kind::sequence || type.kind == Kind::either)
            waiting.insert(waiting.end(), type.parts.begin(), type.parts.end());
    }
    return false;
}

bool can_be_name(const StoredType& type) {
    return type.kind == Kind::text || type.kind == Kind::enumeration ||
           (type.kind == Kind::scalar && stream::is_integer(type.number));
}

/// Whether the ids lead through structs to a field. Among alternatives, one that has the field is enough.
bool leads_to_field(const StoredType& from, std::span<const std::string> ids) {
    std::set<const StoredType*> reached{&from};
    for (const std::string& id : ids) {
        std::set<const StoredType*> next;
        const auto enter = [&](const StoredType& type) {
            const Member* field = type.kind == Kind::structure ? type.find(id) : nullptr;
            if (field != nullptr && field->name == id) next.insert(field->type);
        };
        for (const StoredType* type : reached) {
            type = &held_type(*type);
            if (type->kind == Kind::shared) type = &held_type(*type->parts[0]);
            if (type->kind == Kind::either) type = &held_type(*type->part_for({Type::list, {}}).value_or(type));
            enter(*type);
            if (!type->is_choice()) continue;
            for (const Member& alternative : type->members) enter(*alternative.type);
        }
        reached = std::move(next);
    }
    return ids.size() <= deepest_type && !reached.empty();
}

std::optional<std::string> fault_in_notes(const StoredType& owner, const Member& field) {
    const StoredType& type = held_type(*field.type);
    if (field.range && !holds(type, &StoredType::is_number)) return "has a range, but holds no numbers";
    if (field.range && is_less(field.range->maximum, field.range->minimum))
        return "has a range that ends before it starts";
    const auto has_name_keys = [&] { return type.kind == Kind::map && can_be_name(held_type(*type.parts[0])); };
    if (!field.defines.empty() && !(type.kind == Kind::map ? has_name_keys() : holds(type, can_be_name)))
        return "defines names, but holds no strings or integers";
    if (!field.refers_to.empty() && !holds(type, can_be_name))
        return "refers to names, but holds no strings or integers";
    if (!field.keys_refer_to.empty() && !has_name_keys())
        return "has keys that refer to names, but is no map with strings or integers as keys";
    if (field.key && (type.kind != Kind::sequence || !leads_to_field(*type.parts[0], field.key->ids())))
        return "has the key " + core::quoted(field.key->text()) + ", but holds no elements with that field";
    if (field.grid && type.kind != Kind::sequence && type.kind != Kind::blob)
        return "is declared as a grid, but is no sequence";
    if (!field.grid || field.grid->fixed != 0) return std::nullopt;
    const Member* width = owner.find(field.grid->field);
    if (width != nullptr && held_type(*width->type).is_number()) return std::nullopt;
    return "takes its width from " + core::quoted(field.grid->field) + ", but its struct has no such number";
}

} // namespace

std::optional<std::string> sort_alternatives(StoredType& either) {
    const std::string start = "the type " + core::quoted(either.name);
    bool may_be_array = false;
    for (const StoredType* part : either.parts) {
        const std::optional<detail::ValueClass> own = class_of(*part);
        if (!own) return start + " can't tell " + part->name + " by what is stored; use a variant";
        const StoredType& held = held_type(*part);
        const bool is_array = own == detail::ValueClass::array || held.kind == Kind::tuple ||
                              (held.kind == Kind::map && !held.has_text_keys());
        if (std::ranges::count(either.classes, *own) != 0 || (is_array && may_be_array))
            return start + " can't tell " + part->name + " from an earlier alternative; use a variant with a tag";
        may_be_array = may_be_array || is_array;
        either.classes.push_back(*own);
    }
    return std::nullopt;
}

std::optional<std::string> fault_in_member(const StoredType& owner, const Member& member) {
    if (!owner.is_choice()) return fault_in_notes(owner, member);
    if (owner.tag == detail::type_id || member.type->kind == Kind::structure) return std::nullopt;
    return "is no struct, so it has no place for the tag " + core::quoted(owner.tag);
}

} // namespace cairn::schema
