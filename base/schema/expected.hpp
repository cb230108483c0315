#pragma once

#include "schema/model.hpp"

namespace cairn::schema {

/// What a schema says of one place in a document, for a walk that goes down both. It may say nothing: of an unknown id,
/// inside a block, or of a struct of another version.
class Expected {
public:
    Expected() = default;
    /// `type` may be null.
    explicit Expected(const StoredType* type);

    /// Without aliases and optionals. Null where the schema says nothing.
    [[nodiscard]] const StoredType* type() const { return role_ == Role::own ? type_ : nullptr; }
    [[nodiscard]] bool is(Kind kind) const { return type() != nullptr && type()->kind == kind; }
    [[nodiscard]] bool may_be_null() const { return may_be_null_; }
    /// The type that the game writes there, if that is a bool, a char or a number.
    [[nodiscard]] std::optional<Type> scalar_type() const;

    /// The same place, given the list or the array that is there, with its `$type` and its `$version`.
    [[nodiscard]] Expected inside(const Value& container) const;
    /// `type_name` is empty where the list has none.
    [[nodiscard]] Expected inside_list(std::string_view type_name, std::optional<std::uint32_t> version) const;
    [[nodiscard]] Expected inside_array() const;
    /// Call it on the result of one of those.
    [[nodiscard]] Expected child(std::string_view id, std::size_t position) const;

private:
    friend class ExpectedDocument;

    enum class Role : std::uint8_t {
        own,         ///< The value has the type.
        holder,      ///< Its `$value`, or its anonymous record, has it.
        shared_table ///< It is the root's `$shared`.
    };

    Expected(const StoredType* type, Role role) : type_(type), role_(role) {}

    const StoredType* type_ = nullptr;
    Role role_ = Role::own;
    bool may_be_null_ = false;
    bool is_array_ = false;
    /// Set for the root and its `$shared`.
    const std::vector<const StoredType*>* shared_types_ = nullptr;
};

/// Knows the type of a document's root and of its shared objects. It must outlive what it gives.
class ExpectedDocument {
public:
    /// `root` may be null.
    ExpectedDocument(View document, const StoredType* root, const Limits& limits);
    ExpectedDocument(const ExpectedDocument&) = delete;
    ExpectedDocument& operator=(const ExpectedDocument&) = delete;

    /// For the root's records, as `Expected::inside` gives it.
    [[nodiscard]] const Expected& root() const { return root_; }

private:
    Expected root_;
    std::vector<const StoredType*> shared_types_;
};

} // namespace cairn::schema
