#pragma once

#include <cairn/file_system.hpp>

// Names on the disk, as patterns see them.
namespace cairn::io {

/// Sorted. It passes over names that start with a dot, and follows no link to a folder. The folder need not exist.
Result<std::vector<FileName>> files_below(const FileName& folder, FileSystem* file_system);
/// Absolute where the file system can tell, and without `.` and `..`.
FileName normal_name(const FileName& name, FileSystem* file_system);
/// For normal names. It has `/` before each of its parts, and is empty unless `file` lies below the folder.
std::string name_below(const FileName& folder, FileName file);

} // namespace cairn::io
