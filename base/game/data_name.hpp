#pragma once

#include <cairn/result.hpp>

#include <string>
#include <vector>

// The one place where names that come from data or from players are checked.
namespace cairn::game {

/// The parts of a relative name. Fails if it could lead out of its directory, or mean something else on some system.
Result<std::vector<std::string>> split_data_name(std::string_view name);

/// The same for a name that must be exactly one part.
Status check_folder_name(std::string_view name);

} // namespace cairn::game
