#pragma once

#include <cairn/file_name.hpp>
#include <cairn/result.hpp>

#include <sys/stat.h>

// Where macOS differs from other POSIX systems. The build picks macos.cpp, or xdg.cpp with xattr.cpp.
namespace cairn::platform {

/// Like `fsync`, but through the drive's own cache on every system.
int sync_to_medium(int descriptor);

timespec modified_time(const struct stat& status);

/// Whether the system's conventions want the folder, by its absolute name, to be made for its owner alone.
bool is_private_folder(const FileName& folder);

/// Whether a new file has the group of the one that it replaces. Another group gets no more rights than everyone has.
enum class Group : std::uint8_t { same, other };

inline mode_t mode_for(Group group, mode_t mode) {
    return group == Group::same ? mode : mode & (~mode_t{S_IRWXG} | (mode & S_IRWXO) << 3U);
}

/// Gives the open file `to` this mode, and the access list and the extended attributes of `from`, in place of an
/// inherited list. False, with `errno` set, if the access list can't be kept. Some file systems have no modes.
bool copy_permissions(const char* from, mode_t mode, Group group, int to);

/// This one is the same for both.
Result<FileName> home_folder();

} // namespace cairn::platform
