#pragma once

#include "patch/composition.hpp"

namespace cairn::edit {

/// What a list with `$multiply` or `$add` makes of a number. The result keeps the number's type if that holds it, and
/// is rounded only where the rules say that it is an integer.
Result<Node> calculate(const Node& target, const Node& patch, const Cursor& rules);

/// The node with this type, if both are integers and the type holds its value. Otherwise it is as it was.
Node as_integer_type(Node number, Type type);

} // namespace cairn::edit
