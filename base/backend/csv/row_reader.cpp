#include "backend/csv/row_reader.hpp"

#include <cairn/detail/reserved_ids.hpp>

#include "backend/csv/cell_text.hpp"
#include "backend/csv/table_place.hpp"
#include "core/text.hpp"
#include "edit/steps.hpp"

namespace cairn::csv {
namespace {

using schema::Expected;
using schema::Kind;

/// Whether all of its cells would be empty.
bool is_blank(const Node& value) {
    return cell_text_of(value).empty() && std::ranges::all_of(value.children, is_blank);
}

bool is_positional(const Field& field) { return field.step.id.empty(); }

bool is_tagged(const Node& list) { return std::ranges::count(list.children, detail::type_id, &Node::id) != 0; }

bool has_fixed_size(const Expected& expected) {
    return expected.is(Kind::tuple) ||
           (expected.is(Kind::sequence) && expected.type()->sequence != schema::StoredType::Sequence::plain);
}

std::size_t first_column(const Field& field) {
    return field.column ? *field.column : first_column(field.fields.front());
}

Node new_container(const Field& field, const Expected& expected) {
    if (expected.is(Kind::tuple)) return {};
    if (field.fields.empty())
        return expected.is(Kind::map) && expected.type()->has_text_keys() ? Node() : Node::array();
    return std::ranges::all_of(field.fields, is_positional) ? Node::array() : Node();
}

void replace_value(std::optional<Node>& slot, Node value) {
    if (slot) value.comments = std::move(slot->comments);
    slot = std::move(value);
}

} // namespace

void complete_struct(Node& list, const schema::StoredType& type) {
    if (type.version != 0 && std::ranges::count(list.children, detail::version_id, &Node::id) == 0)
        list.children.emplace_back(*Node::of(type.version)).id = detail::version_id;
    std::ranges::stable_sort(list.children, {}, [&](const Node& child) -> std::size_t {
        if (child.id == detail::type_id) return 0;
        if (child.id == detail::version_id) return 1;
        const schema::Member* field = type.find(child.id);
        return 2 + (field != nullptr ? type.number_of(*field) : type.members.size());
    });
}

Result<Node> RowReader::read(const Field& fields, const Expected& expected) {
    Node list;
    return update_children(list, fields, expected, Absent::gets_empty_value).transform([&] { return std::move(list); });
}

Status RowReader::merge_into(Node& element, const Field& fields, const Expected& expected) {
    return update_children(element, fields, expected, Absent::stays_absent);
}

Status RowReader::update(Slot& slot, const Field& field, const Expected& expected, Absent absent) {
    std::optional<std::size_t> part;
    for (const Field& inner : field.fields) part = part ? part : filled_column(inner);
    if (has_own_value(field)) {
        if (!part) return set_value(slot, field, expected);
        return row_.error(*field.column, ErrorCode::damaged,
                          "has a value, but column " + column_letters(*part) + " gives it parts; empty one of them");
    }
    if (!part) return clear(slot, field, expected, absent);
    const bool is_new = !slot || !slot->is_container();
    if (is_new) replace_value(slot, new_container(field, expected));
    return update_children(*slot, field, expected, is_new ? Absent::gets_empty_value : Absent::stays_absent);
}

Status RowReader::set_value(Slot& slot, const Field& field, const Expected& expected) {
    const bool is_value = slot && !slot->is_container() && slot->type() != Type::null;
    if (is_value && cell_text_of(*slot) == unguarded(row_.text(*field.column))) return {};
    return cells_.read(row_, field, expected, slot ? &*slot : nullptr).transform([&](Node value) {
        if (!is_value || cell_text_of(*slot) != cell_text_of(value)) replace_value(slot, std::move(value));
    });
}

Status RowReader::clear(Slot& slot, const Field& field, const Expected& expected, Absent absent) {
    if (!slot) return absent == Absent::stays_absent ? Status() : make_empty_value(slot, field, expected);
    if (is_blank(*slot)) return {};
    if (!slot->is_container()) {
        if (!field.column) return {};
        const bool keeps_text = expected.type() == nullptr && slot->type() == Type::string;
        Slot empty = keeps_text ? Slot(*Node::of("")) : std::nullopt;
        if (Status made = keeps_text ? Status() : make_empty_value(empty, field, expected); !made) return made;
        if (empty) empty->comments = std::move(slot->comments);
        slot = std::move(empty);
        return {};
    }
    if (Status cleared = update_children(*slot, field, expected, Absent::stays_absent); !cleared) return cleared;
    if (expected.may_be_null() && is_blank(*slot)) replace_value(slot, *Node::of(nullptr));
    return {};
}

Status RowReader::make_empty_value(Slot& slot, const Field& field, const Expected& expected) {
    if (expected.may_be_null()) {
        slot = *Node::of(nullptr);
    } else if (expected.is(Kind::text) || expected.is(Kind::flags) ||
               (expected.type() == nullptr && cells_.holds_text(field))) {
        slot = *Node::of("");
    } else if (expected.is(Kind::blob)) {
        slot = *Node::of(Bytes());
    } else if ((expected.is(Kind::sequence) && !has_fixed_size(expected)) || expected.is(Kind::map)) {
        slot = new_container({}, expected);
    } else if (expected.is(Kind::structure)) {
        return update_children(slot.emplace(), field, expected, Absent::gets_empty_value);
    }
    return {};
}

Status RowReader::update_children(Node& container, const Field& field, const Expected& expected, Absent absent) {
    // These two say which type the other fields belong to.
    for (const std::string_view id : {detail::type_id, detail::version_id}) {
        const Field* tag = field.find({std::string(id)});
        if (Status read = tag != nullptr ? update_named(container, *tag, {}, Absent::stays_absent) : Status(); !read)
            return read;
    }
    const Expected inside = inside_node(expected, container);
    if (expected.type() != nullptr && expected.type()->is_choice() && filled_column(field)) {
        const std::string name = container.get<std::string>(detail::type_id).value_or("");
        const Field* tag = field.find({std::string(detail::type_id)});
        if (expected.type()->find_alternative(name) == nullptr && !expected.type()->keeps_unknown) {
            return row_.error(first_column(tag != nullptr ? *tag : field), ErrorCode::unknown_name,
                              "wanted a $type of " + expected.type()->name + ", found " + core::quoted(name));
        }
    }
    for (const Field& inner : field.fields) {
        if (is_positional(inner) || inner.step.id == detail::type_id || inner.step.id == detail::version_id) continue;
        if (Status updated = update_named(container, inner, inside, absent); !updated) return updated;
    }
    if (Status updated = update_elements(container, field, inside); !updated) return updated;
    if (absent == Absent::gets_empty_value && inside.is(Kind::structure)) complete_struct(container, *inside.type());
    return {};
}

Status RowReader::update_named(Node& list, const Field& field, const Expected& inside, Absent absent) {
    const std::optional<std::size_t> filled = filled_column(field);
    const std::size_t position = edit::position_of(list.children, field.step).value_or(list.children.size());
    const bool was_there = position < list.children.size();
    const Expected expected = inside.child(field.step.id, position);
    // Each type of a variant, and each key of a map, leaves the others' columns empty.
    const bool is_one_of_many =
        inside.is(Kind::map) || (expected.type() == nullptr && (is_tagged(list) || inside.type() != nullptr));
    if (filled && !was_there && list.type() == Type::array)
        return row_.error(*filled, ErrorCode::wrong_type, "is for a list's field, but this row has an array there");
    if (filled && !was_there && inside.is(Kind::structure) && expected.type() == nullptr && is_tagged(list) &&
        !field.step.id.starts_with('$'))
        return row_.error(*filled, ErrorCode::unknown_name,
                          inside.type()->name + " has no field " + core::quoted(field.step.id));

    Slot slot;
    if (was_there) slot = std::move(list.children[position]);
    const bool was_blank = !slot || is_blank(*slot);
    const bool may_be_absent = is_one_of_many || field.step.index != 0 || list.type() == Type::array;
    Status updated = update(slot, field, expected, may_be_absent ? Absent::stays_absent : absent);
    if (slot && is_one_of_many && !filled && !was_blank && is_blank(*slot)) slot.reset();

    if (slot) slot->id = field.step.id;
    if (slot && was_there) list.children[position] = std::move(*slot);
    if (slot && !was_there) list.children.push_back(std::move(*slot));
    if (!slot && was_there) list.children.erase(list.children.begin() + static_cast<std::ptrdiff_t>(position));
    return updated;
}

Status RowReader::update_elements(Node& container, const Field& field, const Expected& inside) {
    if (std::ranges::none_of(field.fields, is_positional)) return {};
    std::vector<Slot> slots(std::make_move_iterator(container.children.begin()),
                            std::make_move_iterator(container.children.end()));
    container.children.clear();
    for (const Field& element : field.fields) {
        const std::size_t position = element.step.index;
        const bool is_filled = filled_column(element).has_value();
        if (!is_positional(element) || (!is_filled && position >= slots.size() && !inside.is(Kind::tuple))) continue;
        slots.resize(std::max(slots.size(), position + 1));
        Slot& slot = slots[position];
        if (slot && !slot->id.empty()) {
            if (!is_filled) continue;
            slots.emplace(slots.begin() + static_cast<std::ptrdiff_t>(position));
        }
        const bool was_blank = !slots[position] || is_blank(*slots[position]);
        const Absent absent = inside.is(Kind::tuple) ? Absent::gets_empty_value : Absent::stays_absent;
        if (Status updated = update(slots[position], element, inside.child({}, position), absent); !updated)
            return updated;
        const bool is_emptied = !is_filled && !was_blank && slots[position] && is_blank(*slots[position]);
        if (is_emptied && !has_fixed_size(inside)) slots[position].reset();
    }
    while (!slots.empty() && !slots.back()) slots.pop_back();

    for (std::size_t position = 0; position < slots.size(); ++position) {
        const Expected expected = inside.child({}, position);
        const Field* element = field.find({{}, position});
        if (!slots[position] && (expected.may_be_null() || expected.is(Kind::sequence))) {
            if (Status made = make_empty_value(slots[position], {}, expected); !made) return made;
        }
        if (!slots[position]) {
            return row_.error(first_column(element != nullptr ? *element : field), ErrorCode::damaged,
                              "element " + std::to_string(position) +
                                  " is empty, but a later one isn't; close the gap");
        }
        container.children.push_back(std::move(*slots[position]));
    }
    return {};
}

bool RowReader::has_own_value(const Field& field) const {
    return field.column && !core::trim(row_.text(*field.column)).empty();
}

std::optional<std::size_t> RowReader::filled_column(const Field& field) const {
    if (has_own_value(field)) return field.column;
    for (const Field& inner : field.fields) {
        if (const std::optional<std::size_t> column = filled_column(inner)) return column;
    }
    return std::nullopt;
}

} // namespace cairn::csv
