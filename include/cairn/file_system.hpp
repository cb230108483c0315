#pragma once

#include <cairn/byte_stream.hpp>
#include <cairn/file_name.hpp>

#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace cairn {

struct FileInfo {
    enum class Kind : std::uint8_t { missing, file, folder, device };

    Kind kind = Kind::missing; ///< Pipes and sockets count as devices.
    std::uint64_t size = 0;
    std::uint64_t stamp = 0; ///< Changes whenever the file is written or replaced.

    friend bool operator==(const FileInfo&, const FileInfo&) = default;
};

/// A file being written. Destroying it closes it, and reports no error.
class CAIRN_API OutputFile : public ByteSink {
public:
    /// Returns once what was written would survive a power cut.
    virtual Result<void> sync() = 0;
    virtual Result<void> close() = 0;
    /// Starts writing to the disk without waiting, and says whether it did. A slot's save then keeps the file open
    /// while it writes some more, and calls `sync` later. By default nothing is started.
    virtual bool start_sync();
};

/// A file that is read at any place, as an archive is. One thread at a time uses it.
class CAIRN_API RandomAccessFile {
public:
    virtual ~RandomAccessFile();
    /// As it was when the file was opened.
    [[nodiscard]] virtual std::uint64_t size() const = 0;
    /// Fills the start of `into` and says how much of it. 0 means the end.
    virtual Result<std::size_t> read_at(std::uint64_t offset, std::span<std::byte> into) = 0;
};

/// Held until it is destroyed, or its process ends.
class CAIRN_API FolderLock {
public:
    virtual ~FolderLock();
};

/// What `FileSystem::try_lock_file` gives.
struct FileLock {
    /// Null where the file system has no locks.
    std::unique_ptr<FolderLock> held{};
    /// Whether the file was there already, which shows that its last holder was killed.
    bool was_abandoned = false;
};

/// All of Cairn's disk access. Implement it for a console's storage, or to fake a disk in tests.
/// Errors carry the file's name, and the codes `not_found`, `already_exists`, `busy` and `out_of_memory` where those
/// apply.
class CAIRN_API FileSystem {
public:
    virtual ~FileSystem();

    /// Follows links. A name that leads to nothing is `missing`, and no error.
    virtual Result<FileInfo> info(const FileName& name) = 0;
    virtual Result<std::unique_ptr<ByteSource>> open(const FileName& file) = 0;
    /// Makes a file that doesn't exist yet. It gets the permissions and the attributes of `like`, if that exists.
    virtual Result<std::unique_ptr<OutputFile>> create(const FileName& file, const FileName& like) = 0;
    /// In one step. A file replaces a file; a folder needs a free name. Where folders can't be renamed at all, fail as
    /// `io`, and slots copy theirs.
    virtual Result<void> rename(const FileName& from, const FileName& to) = 0;
    /// A file, a link or an empty folder.
    virtual Result<void> remove(const FileName& name) = 0;
    /// The names in a folder, in any order.
    virtual Result<std::vector<std::string>> list(const FileName& folder) = 0;
    /// Succeeds if the folder is already there.
    virtual Result<void> make_folder(const FileName& folder) = 0;
    /// Returns once the names in the folder would survive a power cut.
    virtual Result<void> sync_folder(const FileName& folder) = 0;

    /// What a symbolic link holds, or nothing for any other name. By default there are no links.
    virtual Result<std::optional<FileName>> link_target(const FileName& name);
    /// Opens a device or a pipe for writing. By default there are none.
    virtual Result<std::unique_ptr<OutputFile>> open_device(const FileName& device);
    /// Keeps other processes and threads from locking the folder, or fails as `busy` without waiting.
    /// By default nothing is locked, and the pointer is null.
    virtual Result<std::unique_ptr<FolderLock>> try_lock(const FileName& folder);
    /// The same for an empty file, which is made if need be, and removed when the lock is destroyed. It lets a save
    /// clear away what a killed one left. By default nothing is made or locked.
    virtual Result<FileLock> try_lock_file(const FileName& file);
    /// Whether an existing file must not be changed. By default none is.
    virtual Result<bool> is_read_only(const FileName& file);
    /// A name for the same file that doesn't depend on the working directory. By default it is `name` itself.
    virtual FileName absolute_name(const FileName& name);
    /// Makes `to`, which doesn't exist yet, a hard link to `from`, or else a synced copy of it. Cairn never writes to
    /// either afterwards. By default it copies.
    virtual Result<void> link_or_copy(const FileName& from, const FileName& to);
    /// For archives. By default it reads the whole file into memory, up to the default `Limits::memory_bytes`.
    virtual Result<std::unique_ptr<RandomAccessFile>> open_random_access(const FileName& file);
    /// Makes a file that doesn't exist yet, and that nobody else can read who can't read `source`. By default it is
    /// made as any new file is.
    virtual Result<std::unique_ptr<OutputFile>> create_from(const FileName& file, const FileName& source);
    /// The same files, for writing many where each sync flushes the whole drive. Its syncs may stop at the drive's
    /// cache, and become durable when this file system next syncs a folder on that drive. By default it is this one.
    virtual FileSystem& deferring_flushes();
};

/// The operating system's. It has no state, and any thread may use it.
CAIRN_API FileSystem& native_file_system();

/// Gives `file` the bytes that `write` produces, atomically and durably: after any failure or power cut it is wholly
/// old or wholly new. A link's target is replaced, permissions are kept, and a device or a pipe is simply written to.
/// A file that is read-only is refused. A new file is no more readable than `source`, if that is given.
CAIRN_API Result<void> replace_file(const FileName& file, const std::function<Result<void>(ByteSink&)>& write,
                                    FileSystem* file_system = nullptr, const FileName& source = {});

/// Makes a folder and any missing parents, durably.
CAIRN_API Result<void> make_folders(const FileName& folder, FileSystem* file_system = nullptr);

} // namespace cairn
