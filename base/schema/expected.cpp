#include "schema/expected.hpp"

#include <cairn/detail/access.hpp>
#include <cairn/detail/reserved_ids.hpp>

#include "schema/shared_table.hpp"
#include "stream/children.hpp"
#include "stream/references.hpp"

namespace cairn::schema {
namespace {

/// Gives each shared object the type of the first pointer to it.
class SharedTypeFinder {
public:
    SharedTypeFinder(View document, const Limits& limits) : document_(document), table_(document, limits) {}

    std::vector<const StoredType*> find(const Expected& root) {
        search_children({Type::list, document_.bytes()}, root);
        for (; !unsearched_.empty(); unsearched_.pop_front())
            search(unsearched_.front()->value(), Expected(unsearched_.front()->read_as));
        return std::move(types_);
    }

private:
    void search(const Value& value, const Expected& expected) {
        if (expected.is(Kind::shared)) {
            follow(value, *expected.type()->parts[0]);
        } else if (expected.type() != nullptr && stream::is_container(value.type)) {
            search_children(value, expected.inside(value));
        }
    }

    void search_children(const Value& container, const Expected& inside) {
        stream::for_each_child(container, [&](std::string_view id, std::size_t position, const Value& child) {
            search(child, inside.child(id, position));
            return true;
        });
    }

    void follow(const Value& pointer, const StoredType& type) {
        SharedTable::Object* object = pointer.type == Type::null ? nullptr : table_.find(pointer).value_or(nullptr);
        if (object == nullptr || object->read_as != nullptr) return;
        object->read_as = &type;
        types_.resize(std::max(types_.size(), object->index + 1));
        types_[object->index] = &type;
        unsearched_.push_back(object);
    }

    View document_;
    SharedTable table_;
    std::deque<const SharedTable::Object*> unsearched_;
    std::vector<const StoredType*> types_;
};

} // namespace

Expected::Expected(const StoredType* type) {
    if (type == nullptr) return;
    type_ = &held_type(*type);
    may_be_null_ = without_aliases(*type).kind == Kind::optional || is(Kind::shared) || is(Kind::null);
}

std::optional<Type> Expected::scalar_type() const {
    if (is(Kind::scalar)) return type_->number;
    if (is(Kind::duration)) return stream::is_real(type_->number) ? Type::float64 : Type::s_int64;
    return std::nullopt;
}

Expected Expected::inside(const Value& container) const {
    if (container.type == Type::array) return inside_array();
    if (type() == nullptr || (type_->kind != Kind::structure && !type_->is_choice())) return *this;
    const View records = detail::Access::view(container.bytes);
    const std::optional<Record> name = records.find(detail::type_id);
    const std::optional<Record> stored = records.find(detail::version_id);
    std::optional<std::uint32_t> version;
    if (std::uint32_t number = 0; stored && detail::read_scalar(detail::value_of(*stored), number)) version = number;
    return inside_list(name && name->type() == Type::string ? text_of(name->bytes()) : "", version);
}

Expected Expected::inside_list(std::string_view type_name, std::optional<std::uint32_t> version) const {
    if (is(Kind::structure)) return version.value_or(type_->version) == type_->version ? *this : Expected();
    if (type() == nullptr || !type_->is_choice()) return *this;
    const Member* alternative = type_->find_alternative(type_name);
    if (alternative == nullptr) return {};
    if (alternative->type->kind == Kind::structure) return Expected(alternative->type).inside_list({}, version);
    return {alternative->type, Role::holder};
}

Expected Expected::inside_array() const {
    if (type() == nullptr) return *this;
    Expected array = is(Kind::sequence) || is(Kind::map) || is(Kind::tuple) ? *this : Expected();
    array.is_array_ = true;
    return array;
}

Expected Expected::child(std::string_view id, std::size_t position) const {
    if (role_ == Role::shared_table)
        return Expected(position < shared_types_->size() ? (*shared_types_)[position] : nullptr);
    if (id == detail::shared_id) {
        Expected table(nullptr, shared_types_ != nullptr ? Role::shared_table : Role::own);
        table.shared_types_ = shared_types_;
        return table;
    }
    if (type_ == nullptr) return {};
    if (role_ == Role::holder) return Expected(id.empty() || id == detail::value_id ? type_ : nullptr);
    // What a patch appends or replaces is laid out as its target is.
    if (id == detail::append_id || id == detail::replace_id) return Expected(is(Kind::sequence) ? type_ : nullptr);

    const bool is_element = !id.starts_with('$');
    switch (type_->kind) {
    case Kind::structure: {
        const Member* field = type_->find(id);
        return Expected(field != nullptr ? field->type : nullptr);
    }
    case Kind::sequence: return Expected(is_element ? type_->parts[0] : nullptr);
    case Kind::tuple: return Expected(is_element && position < type_->parts.size() ? type_->parts[position] : nullptr);
    case Kind::map: {
        if (!is_element) return {};
        const bool is_entry = is_array_ || id.empty() || !type_->has_text_keys();
        return Expected(type_->parts[is_entry ? 2 : 1]);
    }
    default: return {};
    }
}

ExpectedDocument::ExpectedDocument(View document, const StoredType* root, const Limits& limits) {
    if (root == nullptr) return;
    const std::optional<Value> sole = sole_value(document);
    const bool holds_value = sole && !is_own_list(*root, sole->type);
    root_ =
        holds_value ? Expected(root, Expected::Role::holder) : Expected(root).inside({Type::list, document.bytes()});
    if (document.find(detail::shared_id)) shared_types_ = SharedTypeFinder(document, limits).find(root_);
    root_.shared_types_ = &shared_types_;
}

} // namespace cairn::schema
