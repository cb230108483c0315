#pragma once

#include "schema/model.hpp"

// Whether what a schema declares suits its types. Call these once all types are defined, and none leads only to itself.
// Each gives the cause of a fault, or nothing.
namespace cairn::schema {

/// Gives an `either` the classes of its parts.
std::optional<std::string> sort_alternatives(StoredType& either);
/// For a struct's field, or a choice's alternative.
std::optional<std::string> fault_in_member(const StoredType& owner, const Member& member);

} // namespace cairn::schema
