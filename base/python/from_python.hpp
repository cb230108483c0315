#pragma once

#include "python/value_classes.hpp"

#include <cairn/tree.hpp>

namespace cairn::python {

/// A document with the records and the comments of a dict or a `Tuple`. Errors name `file`.
/// With `has_schema`, a float that replaces an s_int64 stays a double, as the schema may say that it is seconds.
Document from_python(py::handle root, const std::string& file, bool has_schema);

} // namespace cairn::python
