#include "backend/csv/row_reader.hpp"

#include <cairn/detail/reserved_ids.hpp>

#include "backend/csv/cell_text.hpp"
#include "core/text.hpp"
#include "document/nodes.hpp"

namespace cairn::csv {
namespace {

using schema::Cursor;
using schema::Kind;

/// Whether all of its cells would be empty.
bool is_blank(const Node& value) {
    return cell_text_of(value).empty() && std::ranges::all_of(value.children, is_blank);
}

bool is_positional(const Field& field) { return field.step.id.empty(); }

bool is_tagged(const Node& list) { return !type_name_in(list).empty(); }

bool has_fixed_size(const Cursor& expected) {
    return expected.is(Kind::tuple) ||
           (expected.is(Kind::sequence) && expected.type()->sequence != schema::StoredType::Sequence::plain);
}

Node new_container(const Field& field, const Cursor& expected) {
    if (expected.is(Kind::tuple)) return {};
    if (field.fields.empty())
        return expected.is(Kind::map) && expected.type()->has_text_keys() ? Node() : Node::array();
    return std::ranges::all_of(field.fields, is_positional) ? Node::array() : Node();
}

bool is_value(const std::optional<Node>& slot) { return slot && !slot->is_container() && slot->type() != Type::null; }

/// By the value that is there, or else by those of the other elements.
bool has_parts(const std::optional<Node>& slot, const Field& field) {
    if (slot && slot->type() != Type::null) return slot->is_container();
    return field.usual.container_type && !field.usual.value_type;
}

/// Without a schema, a value that gets parts, or loses them, is likelier a slip than a wish. A variant's may do either.
bool must_keep_its_shape(const Field& field, const Cursor& expected) {
    return expected.type() == nullptr && field.step.id != detail::value_id;
}

bool may_be_null(const Field& field, const Cursor& expected) {
    return expected.type() != nullptr ? expected.may_be_null() : field.usual.has_null;
}

/// As its first record, unless it has one with this id.
void add_version(Node& list, const std::string& id, std::uint32_t version) {
    if (std::ranges::count(list.children, id, &Node::id) != 0) return;
    Node record = *Node::of(version);
    record.id = id;
    list.children.insert(list.children.begin(), std::move(record));
}

/// Takes those of its parts too, and has them all stand above their new record.
void take_comments(Node& from, std::vector<Comment>& to) {
    for (Comment& comment : std::exchange(from.comments, {}))
        to.push_back({std::move(comment.text), Comment::Place::before, comment.kind});
    for (Node& child : from.children) take_comments(child, to);
}

void replace_value(std::optional<Node>& slot, Node value) {
    if (slot) {
        value.comments = std::exchange(slot->comments, {});
        take_comments(*slot, value.comments);
    }
    slot = std::move(value);
}

/// Gives a new struct its version, and its fields the order in which the game writes them.
void complete_struct(Node& list, const schema::StoredType& type, std::string_view tag) {
    std::for_each(type.versions.rbegin(), type.versions.rend(), [&](const schema::SchemaVersion& version) {
        const auto is_former = [&](const Node& child) { return version.was(child.id); };
        if (std::ranges::none_of(list.children, is_former)) add_version(list, version.id, version.current);
    });
    std::ranges::stable_sort(list.children, {}, [&](const Node& child) -> std::size_t {
        if (child.id == tag) return 0;
        if (detail::is_version(child.id)) return 1;
        const schema::Member* field = type.find(child.id);
        return 2 + (field != nullptr ? type.number_of(*field) : type.members.size());
    });
}

} // namespace

/// Finds a list's records by their steps. None is added or removed before `finish`, so that no position changes.
class RowReader::NamedRecords {
public:
    NamedRecords(Node& owner, const Cursor& inside) : list(owner), is_tagged(csv::is_tagged(owner)), inside_(inside) {
        for (std::size_t position = 0; position < list.children.size(); ++position)
            positions_[std::string(current_id(list.children[position].id))].push_back(position);
    }

    /// Null if there is none. It may have a former id.
    Node* find(const RecordPath::Step& step) {
        const auto found = positions_.find(current_id(step.id));
        if (found == positions_.end() || step.index >= found->second.size()) return nullptr;
        return &list.children[found->second[step.index]];
    }
    void remove(const RecordPath::Step& step) {
        removed_.insert(positions_.find(current_id(step.id))->second[step.index]);
    }
    void append(Node record) { added_.push_back(std::move(record)); }
    void finish() {
        edit::Splice addition{list.children.size(), 0, std::move(added_)};
        if (!addition.added.empty()) edit::splice(list.children, {&addition, 1});
        for (const std::size_t position : removed_)
            list.children.erase(list.children.begin() + static_cast<std::ptrdiff_t>(position));
    }

    Node& list;
    bool is_tagged;

private:
    [[nodiscard]] std::string_view current_id(std::string_view id) const {
        const schema::Member* field = inside_.is(Kind::structure) ? inside_.type()->find(id) : nullptr;
        return field != nullptr ? field->name : id;
    }

    const Cursor& inside_;
    std::map<std::string, std::vector<std::size_t>, std::less<>> positions_;
    std::set<std::size_t, std::greater<>> removed_;
    std::vector<Node> added_;
};

Result<Node> RowReader::read(const Field& fields, const Cursor& expected) {
    Node list;
    return update_children(list, fields, expected, Absent::gets_empty_value).transform([&] { return std::move(list); });
}

Status RowReader::merge_into(Node& element, const Field& fields, const Cursor& expected) {
    return update_children(element, fields, expected, Absent::stays_absent).transform([&] {
        std::ranges::move(orphaned_comments_, std::back_inserter(element.comments));
    });
}

Status RowReader::update(Slot& slot, const Field& field, const Cursor& expected, Absent absent) {
    const std::optional<std::size_t> part = filled_part(field);
    if (!part) return has_own_value(field) ? set_value(slot, field, expected) : clear(slot, field, expected, absent);
    if (has_own_value(field)) {
        return row_.error(*field.column, ErrorCode::damaged,
                          "has a value, but column " + column_letters(*part) + " gives it parts; empty one of them");
    }
    if (is_value(slot) && must_keep_its_shape(field, expected))
        return row_.error(*part, ErrorCode::wrong_type,
                          "gives parts to " + core::quoted(field.step.id) + ", which is one value");
    const bool is_new = !slot || !slot->is_container();
    if (is_new) replace_value(slot, new_container(field, expected));
    return update_children(*slot, field, expected, is_new ? Absent::gets_empty_value : Absent::stays_absent);
}

Status RowReader::set_value(Slot& slot, const Field& field, const Cursor& expected) {
    if (is_value(slot) && unguarded(row_.text(*field.column)) == cell_text_of(*slot)) return {};
    if (has_parts(slot, field) && must_keep_its_shape(field, expected)) {
        return row_.error(
            *field.column, ErrorCode::wrong_type,
            "one cell can't hold a list or an array; give each part a column, as in tags[0] or position.x");
    }
    return cells_.read(row_, field, expected, slot ? &*slot : nullptr).transform([&](Node value) {
        if (!is_value(slot) || cell_text_of(*slot) != cell_text_of(value)) replace_value(slot, std::move(value));
    });
}

Status RowReader::clear(Slot& slot, const Field& field, const Cursor& expected, Absent absent) {
    if (!slot) return absent == Absent::stays_absent ? Status() : make_empty_value(slot, field, expected);
    if (is_blank(*slot) || (!slot->is_container() && !field.column)) return {};
    if (slot->is_container()) {
        if (Status cleared = update_children(*slot, field, expected, Absent::stays_absent); !cleared) return cleared;
        if (may_be_null(field, expected) && is_blank(*slot)) replace_value(slot, *Node::of(nullptr));
        return {};
    }
    Slot empty;
    if (Status made = make_empty_value(empty, field, expected); !made) return made;
    if (empty) {
        replace_value(slot, std::move(*empty));
        return {};
    }
    if (!is_positional(field)) {
        const std::string text = "is empty, so the value " + core::quoted(cell_text_of(*slot)) + " is removed";
        cells_.note(row_.notice(*field.column, NoticeCode::inexact, text));
    }
    remove(slot);
    return {};
}

void RowReader::remove(Slot& slot) {
    take_comments(*slot, orphaned_comments_);
    slot.reset();
}

Status RowReader::make_empty_value(Slot& slot, const Field& field, const Cursor& expected) {
    const bool has_no_type = expected.type() == nullptr;
    const bool is_collection = (expected.is(Kind::sequence) && !has_fixed_size(expected)) || expected.is(Kind::map);
    const bool is_text = has_no_type
                             ? cells_.holds_text(field)
                             : expected.is(Kind::text) || expected.is(Kind::flags) || expected.type()->is_char_array();
    if (may_be_null(field, expected)) {
        slot = *Node::parse(Type::null, {});
    } else if (is_text) {
        slot = *Node::parse(Type::string, {});
    } else if (expected.is(Kind::blob)) {
        slot = *Node::of(Bytes());
    } else if (is_collection || (has_no_type && field.usual.container_type == Type::array)) {
        slot = new_container({}, expected);
    } else if (expected.is(Kind::structure)) {
        return update_children(slot.emplace(), field, expected, Absent::gets_empty_value);
    }
    return {};
}

Status RowReader::update_children(Node& container, const Field& field, const Cursor& expected, Absent absent) {
    const std::string old_type = type_name_in(container, expected.tag());
    if (Status tagged = update_tags(container, field, expected); !tagged) return tagged;
    if (type_name_in(container, expected.tag()) != old_type) {
        // No cell could clear what was empty already.
        for (Node& child : container.children) {
            if (is_blank(child)) take_comments(child, container.comments);
        }
        erase_if(container.children, is_blank);
        absent = Absent::gets_empty_value;
    }
    const Cursor inside = inside_node(expected, container);
    NamedRecords records(container, inside);
    for (const Field& inner : field.fields) {
        if (is_positional(inner) || inner.step.id == expected.tag() || detail::is_version(inner.step.id)) continue;
        if (Status updated = update_named(records, inner, inside, absent); !updated) return updated;
    }
    records.finish();
    if (Status updated = update_elements(container, field, inside); !updated) return updated;
    if (absent == Absent::stays_absent || container.type() != Type::list) return {};
    if (inside.is(Kind::structure)) {
        complete_struct(container, *inside.type(), inside.tag());
    } else if (inside.type() == nullptr && !is_tagged(container)) {
        const Versions& usual = field.usual.versions;
        std::for_each(usual.rbegin(), usual.rend(),
                      [&](const auto& version) { add_version(container, version.first, version.second); });
    }
    return {};
}

Status RowReader::update_tags(Node& list, const Field& field, const Cursor& expected) {
    const Field* type_field = field.find({std::string(expected.tag())});
    std::vector<const Field*> tags{type_field};
    for (const Field& inner : field.fields) {
        if (detail::is_version(inner.step.id)) tags.push_back(&inner);
    }
    for (const Field* tag : tags) {
        if (tag == nullptr) continue;
        const Cursor untyped;
        NamedRecords records(list, untyped);
        if (Status read = update_named(records, *tag, untyped, Absent::stays_absent); !read) return read;
        records.finish();
    }
    const schema::StoredType* choice = expected.type();
    if (choice == nullptr || !choice->is_choice() || choice->keeps_unknown || !filled_column(field)) return {};
    const std::string typed = type_name_in(list, choice->tag);
    if (choice->find_alternative(typed) != nullptr) return {};
    if (const std::string_view name = name_like(typed, *choice); !name.empty()) return list.set(choice->tag, name);
    return row_.error((type_field != nullptr ? *type_field : field).first_column(), ErrorCode::unknown_name,
                      "wanted a " + std::string(choice->tag) + " of " + choice->name + ", found " +
                          core::quoted(typed));
}

Status RowReader::update_named(NamedRecords& records, const Field& field, const Cursor& inside, Absent absent) {
    Node& list = records.list;
    const std::optional<std::size_t> filled = filled_column(field);
    if (list.type() == Type::array) {
        if (!filled) return {};
        return row_.error(*filled, ErrorCode::wrong_type, "is for a list's field, but this row has an array there");
    }
    Node* record = records.find(field.step);
    const bool was_there = record != nullptr;
    const Cursor expected = inside.child(field.step.id, 0);
    // Each type of a variant, and each key of a map, leaves the others' columns empty.
    const bool is_one_of_many =
        inside.is(Kind::map) || (expected.type() == nullptr && (records.is_tagged || inside.type() != nullptr));

    const std::string id = was_there ? record->id : field.step.id;
    Slot slot = was_there ? Slot(std::move(*record)) : std::nullopt;
    const bool was_blank = !slot || is_blank(*slot);
    Status updated =
        update(slot, field, expected, is_one_of_many || field.step.index != 0 ? Absent::stays_absent : absent);
    if (slot && is_one_of_many && !filled && !was_blank && is_blank(*slot)) remove(slot);

    if (slot) slot->id = id;
    if (slot && was_there) {
        *record = std::move(*slot);
    } else if (slot) {
        records.append(std::move(*slot));
    } else if (was_there) {
        records.remove(field.step);
    }
    return updated;
}

Status RowReader::update_elements(Node& container, const Field& field, const Cursor& inside) {
    if (std::ranges::none_of(field.fields, is_positional)) return {};
    std::vector<Slot> slots(std::make_move_iterator(container.children.begin()),
                            std::make_move_iterator(container.children.end()));
    container.children.clear();
    for (const Field& element : field.fields) {
        if (!is_positional(element)) continue;
        if (Status updated = update_element(slots, element, inside); !updated) return updated;
    }
    return append_elements(container, std::move(slots), field, inside);
}

Status RowReader::update_element(std::vector<Slot>& slots, const Field& element, const Cursor& inside) {
    const std::size_t position = element.step.index;
    const bool is_filled = filled_column(element).has_value();
    if (!is_filled && position >= slots.size() && !inside.is(Kind::tuple)) return {};
    slots.resize(std::max(slots.size(), position + 1));
    const bool is_taken_by_named_record = slots[position] && !slots[position]->id.empty();
    if (is_taken_by_named_record) {
        if (!is_filled) return {};
        slots.emplace(slots.begin() + static_cast<std::ptrdiff_t>(position));
    }
    Slot& slot = slots[position];
    const bool was_blank = !slot || is_blank(*slot);
    const Absent absent = inside.is(Kind::tuple) ? Absent::gets_empty_value : Absent::stays_absent;
    if (Status updated = update(slot, element, inside.child({}, position), absent); !updated) return updated;
    const bool is_emptied = !is_filled && !was_blank && slot && is_blank(*slot);
    if (is_emptied && !has_fixed_size(inside)) remove(slot);
    return {};
}

Status RowReader::append_elements(Node& container, std::vector<Slot> slots, const Field& field, const Cursor& inside) {
    while (!slots.empty() && !slots.back()) slots.pop_back();

    for (std::size_t position = 0; position < slots.size(); ++position) {
        const Cursor expected = inside.child({}, position);
        const Field* element = field.find({{}, position});
        if (!slots[position] && (expected.may_be_null() || expected.is(Kind::sequence))) {
            if (Status made = make_empty_value(slots[position], {}, expected); !made) return made;
        }
        if (!slots[position]) {
            return row_.error((element != nullptr ? *element : field).first_column(), ErrorCode::damaged,
                              "element " + std::to_string(position) +
                                  " is empty, but a later one isn't; close the gap");
        }
        container.children.push_back(std::move(*slots[position]));
    }
    return {};
}

bool RowReader::has_own_value(const Field& field) const { return field.column && row_.is_filled(*field.column); }

std::optional<std::size_t> RowReader::filled_column(const Field& field) const {
    return has_own_value(field) ? field.column : filled_part(field);
}

std::optional<std::size_t> RowReader::filled_part(const Field& field) const {
    for (const Field& inner : field.fields) {
        if (const std::optional<std::size_t> column = filled_column(inner)) return column;
    }
    return std::nullopt;
}

} // namespace cairn::csv
