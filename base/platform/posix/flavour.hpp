#pragma once

#include <cairn/file_name.hpp>
#include <cairn/result.hpp>

#include <sys/stat.h>

// Where macOS differs from other POSIX systems. The build picks macos.cpp, or xdg.cpp with xattr.cpp.
namespace cairn::platform {

/// Like `fsync`, but through the drive's own cache on every system.
int sync_to_medium(int descriptor);

timespec modified_time(const struct stat& status);

/// Gives the open file `to` the access list and the extended attributes of `from`, in place of an inherited list.
/// False, with `errno` set, if the access list can't be kept.
bool copy_attributes(const char* from, int to);

/// This one is the same for both.
Result<FileName> home_folder();

} // namespace cairn::platform
