#pragma once

#include "patch/composition.hpp"

namespace cairn::edit {

/// What a list with `$multiply` or `$add` makes of a number. The result is rounded to `type`, and must fit it. Without
/// a type it is exact, and keeps the number's own if that holds it.
/// A result that has a fraction gets `fraction_type` instead, if there is one.
Result<Node> calculate(const Node& target, const Node& patch, std::optional<Type> type,
                       std::optional<Type> fraction_type);

/// The node with this type, if both are integers and the type holds its value. Otherwise it is as it was.
Node as_integer_type(Node number, Type type);

} // namespace cairn::edit
