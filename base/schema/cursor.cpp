#include "schema/cursor.hpp"

#include <cairn/detail/reserved_ids.hpp>

#include "schema/shared_table.hpp"
#include "stream/children.hpp"
#include "stream/stand_ins.hpp"

#include <algorithm>

namespace cairn::schema {

/// Gives each shared object the type of the first pointer to it. It searches the document when it is first asked.
class Cursor::SharedTypes {
public:
    SharedTypes(View document, Cursor root, const Limits& limits)
        : document_(document), root_(std::move(root)), limits_(limits) {}

    Cursor at(std::size_t index) {
        if (!objects_) search_document();
        const Pointee pointee = index < objects_->size() ? (*objects_)[index] : Pointee();
        Cursor object(pointee.type);
        object.is_other_version_ = pointee.is_from_other_version;
        return object;
    }

private:
    struct Pointee {
        const StoredType* type = nullptr;
        bool is_from_other_version = false;
    };

    void search_document() {
        objects_.emplace();
        table_.emplace(document_, limits_);
        search_children({Type::list, document_.bytes()}, root_);
        for (; !unsearched_.empty(); unsearched_.pop_front())
            search(unsearched_.front()->value(), at(unsearched_.front()->index));
        table_.reset();
    }

    void search(const Value& value, const Cursor& cursor) {
        if (cursor.has_kind(Kind::shared)) {
            follow(value, {cursor.type_->parts[0], cursor.is_other_version_});
        } else if (cursor.own_type() != nullptr && stream::is_container(value.type)) {
            search_children(value, cursor.inside(value));
        }
    }

    void search_children(const Value& container, const Cursor& inside) {
        stream::for_each_child(container, [&](std::string_view id, std::size_t position, const Value& child) {
            search(child, inside.child(id, position));
            return true;
        });
    }

    void follow(const Value& pointer, const Pointee& pointee) {
        const SharedTable::Object* object =
            pointer.type == Type::null ? nullptr : table_->find(pointer).value_or(nullptr);
        if (object == nullptr) return;
        objects_->resize(std::max(objects_->size(), object->index + 1));
        Pointee& known = (*objects_)[object->index];
        const bool tells_more =
            known.type == nullptr || (known.is_from_other_version && !pointee.is_from_other_version);
        if (!tells_more) return;
        known = pointee;
        unsearched_.push_back(object);
    }

    View document_;
    Cursor root_;
    Limits limits_;
    std::optional<SharedTable> table_;
    std::deque<const SharedTable::Object*> unsearched_;
    std::optional<std::vector<Pointee>> objects_;
};

Cursor Cursor::root(View document, const StoredType* type, const Limits& limits, std::span<const NamedRule> named) {
    Cursor root(type);
    if (type != nullptr) {
        const std::optional<Value> sole = sole_value(document);
        if (sole) root = root.around(sole->type);
        root = root.inside(Value{Type::list, document.bytes()});
        root.shared_types_ = std::make_shared<SharedTypes>(document, root, limits);
    }
    root.named_ = named;
    for (const NamedRule& rule : named) {
        if (rule.path && rule.path->empty()) root.apply(rule);
        if (rule.path && !rule.path->empty()) root.on_path_.push_back(&rule);
    }
    return root;
}

std::optional<Type> Cursor::scalar_type() const {
    if (is(Kind::scalar)) return type_->number;
    if (is(Kind::duration)) return stream::is_real(type_->number) ? Type::float64 : Type::s_int64;
    return std::nullopt;
}

std::optional<Type> Cursor::fraction_type() const {
    const StoredType* either = is(Kind::either) ? type_ : either_;
    if (either == nullptr || type() == nullptr) return std::nullopt;
    const std::optional<Type> number = Cursor(either).chosen({Type::float64, {}}).scalar_type();
    return number && stream::is_real(*number) ? number : std::nullopt;
}

bool Cursor::is_on_a_path() const {
    return type_ != nullptr || role_ == Role::shared_table || !on_path_.empty() || key_ != nullptr || grid_ != nullptr;
}

std::string_view Cursor::tag() const {
    if (has_kind(Kind::either)) {
        const Cursor list = chosen({Type::list, {}});
        return list.has_kind(Kind::either) ? tag_ : list.tag();
    }
    return own_type() != nullptr && type_->is_choice() ? type_->tag : tag_;
}

Cursor Cursor::chosen(const Value& value) const {
    Cursor one = *this;
    if (!has_kind(Kind::either) || (value.type == Type::null && may_be_null_)) return one;
    one.either_ = type_;
    if (const Result<const StoredType*> part = type_->part_for(value)) one.set_type(*part);
    return one;
}

Cursor Cursor::inside(const Cell& value) const {
    if (value.type() == Type::array) return inside_array();
    if (has_kind(Kind::either)) {
        const Cursor one = chosen(value.value());
        return one.has_kind(Kind::either) ? one : one.inside(value);
    }
    if (own_type() == nullptr || (type_->kind != Kind::structure && !type_->is_choice())) return *this;
    const std::optional<Cell> name = type_->is_choice() ? value.find(type_->tag) : std::nullopt;
    const auto number_at = [&](std::string_view id) {
        const std::optional<Cell> stored = value.find(id);
        std::uint32_t number = 0;
        return stored && detail::read_scalar(stored->value(), number) ? std::optional(number) : std::nullopt;
    };
    return inside_list(name && name->type() == Type::string ? text_of(name->value().bytes) : "", number_at);
}

Cursor Cursor::inside_list(std::string_view type_name, NumberAt number_at) const {
    Cursor list = chosen({Type::list, {}});
    if (list.own_type() != nullptr && list.type_->is_choice()) {
        const Member* alternative = list.type_->find_alternative(type_name);
        list.tag_ = list.type_->tag;
        list.set_type(alternative != nullptr ? alternative->type : nullptr);
        if (alternative != nullptr && alternative->type->kind != Kind::structure) list.hold(alternative->type);
    }
    if (!list.has_kind(Kind::structure)) return list;
    const auto check = [&](std::string_view id, std::uint32_t current) {
        if (number_at(id).value_or(current) != current) list.is_other_version_ = true;
    };
    const std::vector<SchemaVersion>& versions = list.type_->versions;
    if (versions.empty() || versions.front().id != detail::version_id) check(detail::version_id, 0);
    for (const SchemaVersion& version : versions) {
        check(version.id, version.current);
        for (const std::string& former : version.former_ids) check(former, version.current);
    }
    return list;
}

Cursor Cursor::inside_array() const {
    Cursor array = chosen({Type::array, {}});
    if (own_type() == nullptr) return array;
    if (!array.has_kind(Kind::sequence) && !array.has_kind(Kind::map) && !array.has_kind(Kind::tuple))
        array.set_type(nullptr);
    array.is_array_ = true;
    return array;
}

std::vector<const SchemaVersion*> Cursor::missing_versions(const Value& list) const {
    std::vector<const SchemaVersion*> missing;
    if (!is(Kind::structure) || list.type != Type::list) return missing;
    for (const SchemaVersion& version : type_->versions) {
        if (!find_version(list.bytes.subspan(1), version.id, [&](std::string_view id) { return version.was(id); }))
            missing.push_back(&version);
    }
    return missing;
}

Cursor Cursor::in_other_version() const {
    Cursor older = *this;
    older.is_other_version_ = true;
    return older;
}

Cursor Cursor::around(Type sole) const {
    Cursor root = *this;
    if (sole == Type::null && may_be_null_) {
        root.hold(nullptr);
    } else if (own_type() != nullptr && !is_own_list(*type_, sole)) {
        root.hold(type_);
    }
    return root;
}

Cursor Cursor::child(std::string_view id, std::size_t position) const {
    Cursor child = typed_child(id, position);
    child.named_ = named_;
    child.depth_ = depth_ + 1;
    for (const NamedRule& rule : named_) {
        const bool is_on_path =
            std::ranges::binary_search(on_path_, &rule) && ((*rule.path)[depth_].empty() || (*rule.path)[depth_] == id);
        const bool ends_path = is_on_path && rule.path->size() == child.depth_;
        if (is_on_path && !ends_path) child.on_path_.push_back(&rule);
        if (ends_path || (!id.empty() && id == rule.id)) child.apply(rule);
    }
    return child;
}

Cursor Cursor::field(const Member& member) const {
    Cursor child = below(member.type);
    if (member.key) child.key_ = &*member.key;
    if (member.grid) child.grid_ = &*member.grid;
    if (member.range) child.range_ = &*member.range;
    // Only a map's entry is a struct that lies within a range.
    if (range_ != nullptr && member.name == stream::entry_value_id) child.range_ = range_;
    return child;
}

Cursor Cursor::part(std::size_t index) const {
    Cursor part = below(type_->parts[index]);
    const bool is_key_of_map = type_->kind == Kind::map && index == 0;
    if (!is_key_of_map) part.range_ = range_;
    return part;
}

void Cursor::set_type(const StoredType* type) {
    type_ = type != nullptr ? &held_type(*type) : nullptr;
    may_be_null_ = type != nullptr &&
                   (without_aliases(*type).kind == Kind::optional || has_kind(Kind::shared) || has_kind(Kind::null));
}

void Cursor::hold(const StoredType* type) {
    type_ = type;
    role_ = Role::holder;
    may_be_null_ = false;
}

Cursor Cursor::below(const StoredType* type) const {
    Cursor child(type);
    child.is_other_version_ = is_other_version_;
    return child;
}

Cursor Cursor::typed_child(std::string_view id, std::size_t position) const {
    if (role_ == Role::shared_table) return shared_types_->at(position);
    if (id == detail::shared_id) {
        Cursor table;
        table.shared_types_ = shared_types_;
        if (shared_types_) table.role_ = Role::shared_table;
        return table;
    }
    if (type_ == nullptr) return {};
    if (role_ == Role::holder) return below(id.empty() || id == detail::value_id ? type_ : nullptr);
    // What a patch appends or replaces is laid out as its target is.
    if (id == detail::append_id || id == detail::replace_id) return below(has_kind(Kind::sequence) ? type_ : nullptr);
    if (type_->kind == Kind::structure) {
        const Member* member = type_->find(id);
        return member != nullptr ? field(*member) : Cursor();
    }
    if (detail::has_meaning(id)) return {};
    switch (type_->kind) {
    case Kind::sequence: return part(0);
    case Kind::tuple: return position < type_->parts.size() ? part(position) : Cursor();
    case Kind::map: {
        const bool is_entry = is_array_ || id.empty() || !type_->has_text_keys();
        return part(is_entry ? 2 : 1);
    }
    default: return {};
    }
}

void Cursor::apply(const NamedRule& rule) {
    if (rule.key) key_ = &*rule.key;
    if (rule.grid) grid_ = &*rule.grid;
}

} // namespace cairn::schema
