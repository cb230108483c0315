#pragma once

#include "python/value_classes.hpp"

#include <cairn/view.hpp>

namespace cairn::python {

/// The root's records as a `Block` or a `Tuple`. With `remembers_types`, a save gives each key's value the type that it
/// has now.
py::object to_python(View root, bool remembers_types);

} // namespace cairn::python
