#pragma once

#include <cairn/file_system.hpp>

#include <chrono>

// Steps that are built from a file system's operations.
namespace cairn::platform {

inline FileSystem& or_native(FileSystem* file_system) {
    return file_system != nullptr ? *file_system : native_file_system();
}

inline constexpr std::string_view advice_for_offline = " (connect its drive or its network)";

/// For a drive without a medium, or a share that can't be reached. To games it is an `io` error like any other.
inline Error offline(const std::string& cause) { return {ErrorCode::io, cause + std::string(advice_for_offline)}; }
inline bool is_offline(const Error& error) { return error.cause().ends_with(advice_for_offline); }

Error read_only(const FileName& file);
/// Fails for a file that is read-only.
Status check_writable(FileSystem& disk, const FileName& file);

/// The error for a failed sync of the folder after a rename that did succeed.
Error not_durable(const Error& error);

/// Removes `name` and all below it, without following links. It need not exist. What can't be removed doesn't keep
/// the rest from going.
Status remove_tree(FileSystem& disk, const FileName& name);

/// The names in a folder, sorted. One that doesn't exist has none.
Result<std::vector<std::string>> list_if_there(FileSystem& disk, const FileName& folder);

Status sync_if_there(FileSystem& disk, const FileName& folder);

/// Fails if `folder` is missing because it, or one above it, is a symbolic link to nothing, as to an unplugged disk,
/// or because its whole drive or share is missing.
Status check_no_broken_link(FileSystem& disk, const FileName& folder);

/// Gives what fails as `io` two more tries, for callers that would do something drastic about the failure.
template <class Attempt>
auto retry_after_io_error(Attempt attempt) {
    auto result = attempt();
    for (int tries = 1; tries < 3 && !result && result.error().code() == ErrorCode::io; ++tries) result = attempt();
    return result;
}

/// Where a chain of symbolic links ends, which need not exist.
Result<FileName> follow_links(FileSystem& disk, const FileName& name);

/// Tries again while something, such as a virus scanner, holds the file.
Status rename_patiently(FileSystem& disk, const FileName& from, const FileName& to,
                        std::chrono::milliseconds patience = std::chrono::milliseconds(500));

/// Waits half a minute or more for other holders to finish. One that locks again and again can't keep it out.
/// The pointer is null where the file system has no locks.
Result<std::unique_ptr<FolderLock>> lock_patiently(FileSystem& disk, const FileName& folder);

/// These make a file as `write_new_file` does.
Status make_empty_file(FileSystem& disk, const FileName& file);
Status copy_file(FileSystem& from_disk, const FileName& from, FileSystem& to_disk, const FileName& to);

/// Creates, writes, syncs and closes a file. After a failure it is gone. A `source` that is given takes the place of
/// `like`, as in `FileSystem::create_from`.
Status write_new_file(FileSystem& disk, const FileName& file, const FileName& like,
                      const std::function<Status(ByteSink&)>& write, const FileName& source = {});

} // namespace cairn::platform
