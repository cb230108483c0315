#pragma once

#include <cairn/file_name.hpp>
#include <cairn/result.hpp>
#include <cairn/text.hpp>

namespace cairn::platform {

/// As `FileSystem::link_target`, for symbolic links and junctions.
Result<std::optional<FileName>> read_link(const FileName& name);

/// The target in a `REPARSE_DATA_BUFFER`. Nothing if that is cut short, or is no symbolic link or junction.
std::optional<FileName> target_in_reparse_data(Bytes data);

} // namespace cairn::platform
