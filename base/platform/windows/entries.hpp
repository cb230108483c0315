#pragma once

#include <cairn/file_name.hpp>
#include <cairn/result.hpp>

// Renaming and removing, with the outcomes that POSIX gives wherever Windows offers them.
namespace cairn::platform {

Status rename_entry(const FileName& from, const FileName& to);

/// Being read-only doesn't keep a file or a folder from going.
Status remove_entry(const FileName& name);

} // namespace cairn::platform
