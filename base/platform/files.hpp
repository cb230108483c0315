#pragma once

#include <cairn/file_system.hpp>

// Steps that are built from a file system's operations.
namespace cairn::platform {

inline FileSystem& or_native(FileSystem* file_system) {
    return file_system != nullptr ? *file_system : native_file_system();
}

/// Fails for a file that is read-only.
Status check_writable(FileSystem& disk, const FileName& file);

/// The error for a failed sync of the folder after a rename that did succeed.
Error not_durable(const Error& error);

/// Removes `name` and all below it, without following links. It need not exist.
Status remove_tree(FileSystem& disk, const FileName& name);

/// Where a chain of symbolic links ends, which need not exist.
Result<FileName> follow_links(FileSystem& disk, const FileName& name);

/// Tries again for about half a second while something, such as a virus scanner, holds the file.
Status rename_patiently(FileSystem& disk, const FileName& from, const FileName& to);

/// Waits some seconds for another holder to finish. The pointer is null where the file system has no locks.
Result<std::unique_ptr<FolderLock>> lock_patiently(FileSystem& disk, const FileName& folder);

/// Creates, writes, syncs and closes a file. After a failure it is gone.
Status write_new_file(FileSystem& disk, const FileName& file, const FileName& like,
                      const std::function<Status(ByteSink&)>& write);

} // namespace cairn::platform
