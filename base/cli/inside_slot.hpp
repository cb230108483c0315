#pragma once

#include <cairn/result.hpp>

#include <string>

namespace cairn::cli {

/// Fails for a name in a version of a slot, where a change would be damage, and says what to do instead.
Status check_outside_slots(const std::string& name);

} // namespace cairn::cli
