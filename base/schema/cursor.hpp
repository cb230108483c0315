#pragma once

#include "schema/model.hpp"

namespace cairn::schema {

/// A key or a grid that `Rules` declare for a sequence that they name.
struct NamedRule {
    /// It applies to a record with this id at any depth, unless the id is empty.
    std::string id{};
    /// It applies at this path too. An empty id stands for any child.
    std::optional<std::vector<std::string>> path{};
    std::optional<Key> key{};
    std::optional<GridWidth> grid{};
};

/// What a schema and the named rules say of one place in a document, for a walk that goes down the data. It may say
/// nothing, as of an unknown id or inside a block. It borrows the document, the types and the rules.
class Cursor {
public:
    Cursor() = default;
    /// At a value of this type, which may be null.
    explicit Cursor(const StoredType* type) { set_type(type); }
    /// Inside a document's root, whose type may be null. Of two named rules the later wins, and both beat the schema.
    static Cursor root(View document, const StoredType* type, const Limits& limits,
                       std::span<const NamedRule> named = {});

    /// Without aliases and optionals. Null where the schema says nothing, and in a struct of another version, whose
    /// migration may change any type.
    [[nodiscard]] const StoredType* type() const { return is_other_version_ ? nullptr : own_type(); }
    [[nodiscard]] bool is(Kind kind) const { return type() != nullptr && type()->kind == kind; }
    [[nodiscard]] bool may_be_null() const { return may_be_null_ && !is_other_version_; }
    /// The type that the game writes there, if that is a bool, a char or a number.
    [[nodiscard]] std::optional<Type> scalar_type() const;

    /// The real that an `either` has there, for a number with a fraction.
    [[nodiscard]] std::optional<Type> fraction_type() const;

    // These hold whatever a struct's version is. Each is null where there is none.
    [[nodiscard]] const StoredType* current_struct() const { return has_kind(Kind::structure) ? type_ : nullptr; }
    [[nodiscard]] const Key* key() const { return key_; }
    [[nodiscard]] const GridWidth* grid() const { return grid_; }
    /// That of the field which the value lies in.
    [[nodiscard]] const Range* range() const { return range_; }

    /// Whether the schema or the whole path of a named rule leads here, and not just where a rule's id might turn up.
    [[nodiscard]] bool is_on_a_path() const;
    /// Whether nothing is known here, or anywhere below.
    [[nodiscard]] bool empty() const { return named_.empty() && !is_on_a_path(); }

    /// The id of the record that names the type of a list here.
    [[nodiscard]] std::string_view tag() const;

    /// The same place, with the type that an `either` has for this value. If none takes it, the `either` stays.
    [[nodiscard]] Cursor chosen(const Value& value) const;
    /// The same place, given the value that is there, with its `$type` and its `$version`.
    [[nodiscard]] Cursor inside(const Cell& value) const;
    [[nodiscard]] Cursor inside(const Value& value) const { return inside(Cell(value)); }
    /// `type_name` is empty where the list has none. `number_at` gives the number in the list's record with an id.
    using NumberAt = detail::FunctionRef<std::optional<std::uint32_t>(std::string_view)>;
    [[nodiscard]] Cursor inside_list(std::string_view type_name, NumberAt number_at) const;
    [[nodiscard]] Cursor inside_array() const;
    /// Call it on the result of `inside`: the versions that the list's struct has, and whose records it lacks.
    /// The cursor takes those for current.
    [[nodiscard]] std::vector<const SchemaVersion*> missing_versions(const Value& list) const;
    /// The same place, in a struct of another version.
    [[nodiscard]] Cursor in_other_version() const;
    /// For a root whose one record is anonymous and of this type, and so may be the root's value.
    [[nodiscard]] Cursor around(Type sole) const;
    /// Call it on the result of one of those.
    [[nodiscard]] Cursor child(std::string_view id, std::size_t position) const;

    // These go by the type alone, and leave the named rules behind.
    [[nodiscard]] Cursor field(const Member& member) const;
    /// At a value of one of `StoredType::parts`.
    [[nodiscard]] Cursor part(std::size_t index) const;

private:
    class SharedTypes;

    enum class Role : std::uint8_t {
        own,         ///< The value has the type.
        holder,      ///< Its `$value`, or its anonymous record, has it.
        shared_table ///< It is the root's `$shared`.
    };

    [[nodiscard]] const StoredType* own_type() const { return role_ == Role::own ? type_ : nullptr; }
    [[nodiscard]] bool has_kind(Kind kind) const { return own_type() != nullptr && type_->kind == kind; }
    void set_type(const StoredType* type);
    void hold(const StoredType* type);
    [[nodiscard]] Cursor below(const StoredType* type) const;
    [[nodiscard]] Cursor typed_child(std::string_view id, std::size_t position) const;
    void apply(const NamedRule& rule);

    const StoredType* type_ = nullptr;
    Role role_ = Role::own;
    bool may_be_null_ = false;
    bool is_array_ = false;
    bool is_other_version_ = false;
    /// The `either` that gave the type, if one did.
    const StoredType* either_ = nullptr;
    /// That of the choice which gave the type.
    std::string_view tag_ = detail::type_id;
    const Key* key_ = nullptr;
    const GridWidth* grid_ = nullptr;
    const Range* range_ = nullptr;
    /// Set for the root and its `$shared`.
    std::shared_ptr<SharedTypes> shared_types_;

    std::span<const NamedRule> named_;
    /// Those whose path leads through here, in order.
    std::vector<const NamedRule*> on_path_;
    std::size_t depth_ = 0;
};

} // namespace cairn::schema
