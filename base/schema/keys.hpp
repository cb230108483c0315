#pragma once

#include "schema/shared_table.hpp"

// Tells which elements have the same key.
namespace cairn::schema {

struct TypedValue {
    Value value;
    const StoredType* type;
};

/// Bytes that are the same for values that load as the same, such as a number in two widths.
std::string identity_of(const Value& value, const StoredType& type);

/// The field at `path` in an element, or its default. Nothing if the element has neither.
std::optional<TypedValue> key_of(TypedValue element, const RecordPath& path, SharedTable& shared);

} // namespace cairn::schema
