#pragma once

#include <cairn/result.hpp>

#include <string>
#include <vector>

// The one place where names that come from data or from players are checked and compared.
namespace cairn::content {

/// The parts of a relative name. Fails if it could lead out of its directory, or mean something else on some system.
Result<std::vector<std::string>> split_data_name(std::string_view name);

/// The same for a file's name, which has at least one part.
Result<std::vector<std::string>> split_file_name(std::string_view name);
/// Those parts, joined by `/`.
Result<std::string> normalised_file_name(std::string_view name);

/// The same for a name that must be exactly one part.
Status check_folder_name(std::string_view name);

bool is_ascii(std::string_view name);

/// The same text for all spellings of a name: in any ASCII letter case, and with composed or decomposed accents.
std::string folded(std::string_view name);
bool is_same_name(std::string_view a, std::string_view b);

} // namespace cairn::content
