#pragma once

#include <string>

namespace cairn::backend {

/// Moves the commas around the conflict markers in a JSON text, so that keeping either side of any conflict gives valid
/// JSON. Where a side of a last member is empty, both sides get the line before.
std::string with_valid_sides(std::string_view json);

} // namespace cairn::backend
