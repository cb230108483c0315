#pragma once

#include "python/value_classes.hpp"

#include <cairn/block_document.hpp>

namespace cairn::python {

/// A document with the records and the comments of a dict or a `Tuple`. Errors name `file`.
BlockDocument from_python(py::handle root, const std::string& file);

} // namespace cairn::python
