#pragma once

#include "schema/model.hpp"
#include "stream/scalar.hpp"

// Which numbers a type holds.
namespace cairn::schema {

/// Whether `a` is less than `b`. Both are numbers, of any types.
bool is_less(const Value& a, const Value& b);

/// Fails unless `value` loads as this bool, char or number, and lies in `range` if there is one.
Status check_scalar(const Value& value, const StoredType& type, const Range* range);

/// The least and the greatest value of an integer.
std::pair<stream::Scalar, stream::Scalar> bounds_of(const StoredType& integer);

/// Whether every value of the scalar or the duration `from` loads exactly as a `to`, which is of the same kind.
bool holds_all_of(const StoredType& to, const StoredType& from);

} // namespace cairn::schema
