#pragma once

#include "schema/cursor.hpp"
#include "schema/shared_table.hpp"

// Tells which keys are equal. An *identity* is a string of bytes that two values share exactly if they are equal.
namespace cairn::schema {

/// By the value alone. A number is the same in any type, and differs from its text.
std::string identity_of(const Cell& value);
/// Appends `identity_of(value)`. No identity is the start of another, so several in a row identify them all.
void append_identity(std::string& whole, const Cell& value);
/// By what the value loads as, so that an enumerator equals its number, and a missing field its default.
std::string identity_of(const Value& value, const StoredType& type);
/// As people type a key in a patch, where the number 7 and the string "7" name the same. Nothing for a null or a
/// container.
std::optional<std::string> label_text(const std::optional<Cell>& value);

struct TypedValue {
    Value value;
    const StoredType* type;
};

/// An element's key, or the key's default. Nothing if the element has neither.
std::optional<TypedValue> key_of(Value element, Cursor at, const Key& key, SharedTable& shared);

} // namespace cairn::schema
