#pragma once

#include <cairn/result.hpp>

#include <string>
#include <vector>

// The one place where names that come from data or from players are checked and compared.
namespace cairn::content {

inline constexpr std::string_view patch_ending = ".patch";

constexpr bool is_separator(char c) { return c == '/' || c == '\\'; }
/// Splits a name at its separators, and leaves out the parts that are empty or a dot. Nothing is checked.
std::vector<std::string_view> parts_of(std::string_view name);
/// Why a part is refused, or null.
const char* fault_of(std::string_view part);
/// Whether a name that a root lists can be asked for.
bool is_usable_part(std::string_view part);
/// Joins two relative names, either of which may be empty.
std::string name_in(std::string_view folder, std::string_view name);
/// The folder that holds a name, which has `/` between its parts.
std::string folder_of(std::string_view name);
/// Whether it is named as a read-me or a licence is, and so says nothing about where a game's data lies.
bool is_document(std::string_view folded_name);
/// Whether it is the name of an add-on's manifest.
bool is_manifest(std::string_view folded_name);
/// For a patch, the name of the file that it changes.
std::optional<std::string_view> patched_name(std::string_view folded_name);

/// The parts of a relative name. Fails if it could lead out of its directory, or mean something else on some system.
Result<std::vector<std::string>> split_data_name(std::string_view name);

/// Those parts, joined by `/`.
Result<std::string> normalised_name(std::string_view name);
/// The same for a file's name, which has at least one part.
Result<std::string> normalised_file_name(std::string_view name);

/// Fails where `split_data_name` does, and unless the name is exactly one part.
Status check_folder_name(std::string_view name);

bool is_ascii(std::string_view name);

/// The same text for all spellings of a name: in any letter case, and with composed or decomposed accents.
std::string folded(std::string_view name);
bool is_same_name(std::string_view a, std::string_view b);

} // namespace cairn::content
