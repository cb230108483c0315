#pragma once

#include "python/value_classes.hpp"

#include <cairn/writer.hpp>

namespace cairn::python {

/// Adds what an object of the buffer protocol holds: a bool or a number, or an array for each dimension.
/// The values keep their type, unless `wanted` is a number's. An error's path starts below the record.
Status put_buffer(Writer& out, std::string_view id, const py::buffer& buffer, std::optional<Type> wanted);

} // namespace cairn::python
