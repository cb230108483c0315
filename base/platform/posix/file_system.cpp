#include <cairn/file_system.hpp>

#include "core/scope_exit.hpp"
#include "platform/files.hpp"
#include "platform/posix/flavour.hpp"

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>
#include <system_error>
#include <unistd.h>

namespace cairn {
namespace {

/// macOS refuses to move 2 GiB in one call.
constexpr std::size_t largest_transfer = std::size_t{1} << 30;

#ifdef __ANDROID__
// Android refuses AT_EACCESS, and forbids apps hard links, of which it logs each attempt.
constexpr int as_effective_user = 0;
constexpr bool allows_hard_links = false;
#else
constexpr int as_effective_user = AT_EACCESS;
constexpr bool allows_hard_links = true;
#endif

#ifdef __EMSCRIPTEN__
constexpr int usual_flags = O_CLOEXEC; // WasmFS asserts that O_NOCTTY is not given.
#else
constexpr int usual_flags = O_CLOEXEC | O_NOCTTY;
#endif

/// `fsync`, or `platform::sync_to_medium`.
using SyncCall = int (*)(int descriptor);

/// ENOTCONN is what a FUSE mount gives once its program is gone.
bool means_offline(int number) {
    return number == EHOSTDOWN || number == EHOSTUNREACH || number == ENETDOWN || number == ENETUNREACH ||
           number == ENOTCONN;
}

Error failure(const char* action, const FileName& name) {
    const int number = errno;
    ErrorCode code = ErrorCode::io;
    if (number == ENOENT || number == ENOTDIR) code = ErrorCode::not_found;
    if (number == EEXIST || number == ENOTEMPTY) code = ErrorCode::already_exists;
    if (number == EBUSY || number == EWOULDBLOCK) code = ErrorCode::busy;
    if (number == ENOMEM) code = ErrorCode::out_of_memory;
    const std::string cause = std::string("can't ") + action + ": " + std::generic_category().message(number);
    return (means_offline(number) ? platform::offline(cause) : Error(code, cause)).with_file(name.text());
}

template <class Call>
auto uninterrupted(Call call) {
    auto result = call();
    while (result < 0 && errno == EINTR) result = call();
    return result;
}

/// A name with a NUL in it would silently become a shorter one, so it becomes one that no file has.
const char* c_name(const FileName& name) {
    return name.text().find('\0') == std::string::npos ? name.text().c_str() : "";
}

/// Such a name means the open stream, even where that is redirected to a file.
bool names_a_descriptor(std::string_view name) {
    return name == "/dev/stdout" || name == "/dev/stderr" || name.starts_with("/dev/fd/") ||
           name.starts_with("/proc/self/fd/");
}

class Descriptor {
public:
    Descriptor(const FileName& name, int flags, mode_t mode = 0)
        : number_(uninterrupted([&] { return ::open(c_name(name), flags | usual_flags, mode); })) {}
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&&) = delete;
    ~Descriptor() { static_cast<void>(close()); }

    explicit operator bool() const { return number_ >= 0; }
    [[nodiscard]] int get() const { return number_; }

    /// An interrupted close has still freed the descriptor, so it is never tried again.
    [[nodiscard]] bool close() { return number_ < 0 || ::close(std::exchange(number_, -1)) == 0 || errno == EINTR; }

    /// Fails without waiting. Emscripten's `flock` only pretends, which would let one save clear away another's work.
    [[nodiscard]] bool try_lock() const {
#ifdef __EMSCRIPTEN__
        errno = ENOLCK;
        return false;
#else
        return uninterrupted([&] { return flock(number_, LOCK_EX | LOCK_NB); }) == 0;
#endif
    }

    /// Some file systems can't sync at all, and then there is nothing more to be done.
    [[nodiscard]] bool sync(SyncCall call) const {
        return uninterrupted([&] { return call(number_); }) == 0 || errno == EINVAL || errno == ENOTSUP;
    }

private:
    int number_;
};

class PosixInput final : public ByteSource {
public:
    PosixInput(Descriptor file, FileName name) : file_(std::move(file)), name_(std::move(name)) {}

    Result<std::size_t> read(std::span<std::byte> into) override {
        const ssize_t count =
            uninterrupted([&] { return ::read(file_.get(), into.data(), std::min(into.size(), largest_transfer)); });
        if (count < 0) return failure("read", name_);
        return static_cast<std::size_t>(count);
    }
    bool rewind() override { return lseek(file_.get(), 0, SEEK_SET) == 0; }
    [[nodiscard]] std::string name() const override { return name_.text(); }

private:
    Descriptor file_;
    FileName name_;
};

class PosixRandomAccess final : public RandomAccessFile {
public:
    PosixRandomAccess(Descriptor file, std::uint64_t size, FileName name)
        : file_(std::move(file)), size_(size), name_(std::move(name)) {}

    [[nodiscard]] std::uint64_t size() const override { return size_; }
    Result<std::size_t> read_at(std::uint64_t offset, std::span<std::byte> into) override {
        const ssize_t count = uninterrupted([&] {
            return pread(file_.get(), into.data(), std::min(into.size(), largest_transfer), static_cast<off_t>(offset));
        });
        if (count < 0) return failure("read", name_);
        return static_cast<std::size_t>(count);
    }

private:
    Descriptor file_;
    std::uint64_t size_;
    FileName name_;
};

class PosixOutput final : public OutputFile {
public:
    PosixOutput(Descriptor file, FileName name, SyncCall call)
        : file_(std::move(file)), name_(std::move(name)), sync_(call) {}

    Status write(Bytes bytes) override {
        while (!bytes.empty()) {
            const ssize_t count = uninterrupted(
                [&] { return ::write(file_.get(), bytes.data(), std::min(bytes.size(), largest_transfer)); });
            if (count == 0) errno = ENOSPC;
            if (count <= 0) return failure("write", name_);
            bytes = bytes.subspan(static_cast<std::size_t>(count));
        }
        return {};
    }
    Status sync() override { return file_.sync(sync_) ? Status() : failure("sync", name_); }
    Status close() override { return file_.close() ? Status() : failure("close", name_); }
#if defined(SYNC_FILE_RANGE_WRITE) && !defined(__EMSCRIPTEN__) && (!defined(__ANDROID__) || __ANDROID_API__ >= 26)
    bool start_sync() override { return sync_file_range(file_.get(), 0, 0, SYNC_FILE_RANGE_WRITE) == 0; }
#endif

private:
    Descriptor file_;
    FileName name_;
    SyncCall sync_;
};

class PosixLock final : public FolderLock {
public:
    explicit PosixLock(Descriptor folder) : folder_(std::move(folder)) {}
    PosixLock(const PosixLock&) = delete;
    PosixLock& operator=(const PosixLock&) = delete;
    /// Closing alone would leave the lock with any child that was forked meanwhile.
    ~PosixLock() override { flock(folder_.get(), LOCK_UN); }

private:
    Descriptor folder_;
};

/// The file goes before its lock does, so that nobody can lock it and then lose it.
class PosixFileLock final : public FolderLock {
public:
    PosixFileLock(Descriptor file, FileName name) : file_(std::move(file)), name_(std::move(name)) {}
    PosixFileLock(const PosixFileLock&) = delete;
    PosixFileLock& operator=(const PosixFileLock&) = delete;
    ~PosixFileLock() override { unlink(c_name(name_)); }

private:
    Descriptor file_;
    FileName name_;
};

bool is_still_named(const Descriptor& file, const FileName& name) {
    struct stat opened{};
    struct stat named{};
    return fstat(file.get(), &opened) == 0 && lstat(c_name(name), &named) == 0 && opened.st_dev == named.st_dev &&
           opened.st_ino == named.st_ino;
}

/// False if the access list can't be kept. The owner often can't: only root may give a file away.
bool copy_access(const FileName& from, const struct stat& status, const Descriptor& to) {
    const bool has_group = fchown(to.get(), status.st_uid, status.st_gid) == 0 ||
                           fchown(to.get(), static_cast<uid_t>(-1), status.st_gid) == 0;
    return platform::copy_permissions(c_name(from), status.st_mode & 07777,
                                      has_group ? platform::Group::same : platform::Group::other, to.get());
}

/// `model` is the status of `like`, or null for the permissions of any new file.
Result<std::unique_ptr<OutputFile>> create_like(const FileName& file, const FileName& like, const struct stat* model,
                                                SyncCall sync) {
    Descriptor descriptor(file, O_WRONLY | O_CREAT | O_EXCL, model != nullptr ? 0600 : 0666);
    if (!descriptor) return failure("create", file);
    core::ScopeExit discard([&] { unlink(c_name(file)); });
    if (model != nullptr && !copy_access(like, *model, descriptor))
        return failure("give its access list to a new file, so it is left as it is", like);
    auto output = std::make_unique<PosixOutput>(std::move(descriptor), file, sync);
    discard.release();
    return output;
}

class PosixFileSystem final : public FileSystem {
public:
    explicit PosixFileSystem(SyncCall call) : sync_(call) {}

    Result<FileInfo> info(const FileName& name) override {
        struct stat status{};
        if (uninterrupted([&] { return stat(c_name(name), &status); }) != 0) {
            if (errno == ENOENT || errno == ENOTDIR) return FileInfo{};
            return failure("look it up", name);
        }
        FileInfo result{.kind = FileInfo::Kind::device, .size = static_cast<std::uint64_t>(status.st_size)};
        if (S_ISREG(status.st_mode) && !names_a_descriptor(name.text())) result.kind = FileInfo::Kind::file;
        if (S_ISDIR(status.st_mode)) result.kind = FileInfo::Kind::folder;
        const timespec time = platform::modified_time(status);
        result.stamp = static_cast<std::uint64_t>(time.tv_sec) * 1'000'000'000 +
                       static_cast<std::uint64_t>(time.tv_nsec) + (std::uint64_t{status.st_ino} << 32);
        return result;
    }

    Result<std::unique_ptr<ByteSource>> open(const FileName& file) override {
        Descriptor descriptor(file, O_RDONLY);
        if (!descriptor) return failure("open", file);
        return std::make_unique<PosixInput>(std::move(descriptor), file);
    }

    Result<std::unique_ptr<RandomAccessFile>> open_random_access(const FileName& file) override {
        Descriptor descriptor(file, O_RDONLY);
        struct stat status{};
        if (!descriptor || fstat(descriptor.get(), &status) != 0) return failure("open", file);
        return std::make_unique<PosixRandomAccess>(std::move(descriptor), static_cast<std::uint64_t>(status.st_size),
                                                   file);
    }

    Result<std::unique_ptr<OutputFile>> create(const FileName& file, const FileName& like) override {
        struct stat model{};
        return create_like(file, like, stat(c_name(like), &model) == 0 ? &model : nullptr, sync_);
    }

    Result<std::unique_ptr<OutputFile>> create_from(const FileName& file, const FileName& source) override {
        constexpr mode_t public_bits = S_IRGRP | S_IROTH;
        struct stat model{};
        const bool is_private =
            stat(c_name(source), &model) == 0 && S_ISREG(model.st_mode) && (model.st_mode & public_bits) != public_bits;
        // It is no program, and the next conversion must be able to replace it.
        model.st_mode = (model.st_mode & 0664) | 0600;
        return create_like(file, source, is_private ? &model : nullptr, sync_);
    }

    Status rename(const FileName& from, const FileName& to) override {
        if (::rename(c_name(from), c_name(to)) == 0) return {};
#ifdef __EMSCRIPTEN__
        // WasmFS says so of every folder in OPFS, where waiting doesn't help.
        if (errno == EBUSY) errno = ENOTSUP;
#endif
        return failure("replace", to);
    }

    Status remove(const FileName& name) override {
        return std::remove(c_name(name)) == 0 ? Status() : failure("remove", name);
    }

    Result<std::vector<std::string>> list(const FileName& folder) override {
        const auto close = [](DIR* stream) { closedir(stream); };
        const std::unique_ptr<DIR, decltype(close)> entries(opendir(c_name(folder)));
        if (!entries) return failure("list", folder);
        std::vector<std::string> names;
        while (true) {
            errno = 0;
            const dirent* entry = readdir(entries.get());
            if (entry == nullptr) break;
            const std::string_view name = entry->d_name;
            if (name != "." && name != "..") names.emplace_back(name);
        }
        if (errno != 0) return failure("list", folder);
        return names;
    }

    Status make_folder(const FileName& folder) override {
        const mode_t mode = platform::is_private_folder(absolute_name(folder)) ? 0700 : 0777;
        return mkdir(c_name(folder), mode) == 0 || errno == EEXIST ? Status() : failure("make the folder", folder);
    }

    Status sync_folder(const FileName& folder) override {
        const Descriptor descriptor(folder, O_RDONLY | O_DIRECTORY);
        return descriptor && descriptor.sync(sync_) ? Status() : failure("sync the folder", folder);
    }

    Result<std::optional<FileName>> link_target(const FileName& name) override {
        for (std::string target(256, '\0');; target.resize(target.size() * 2)) {
            const ssize_t length = readlink(c_name(name), target.data(), target.size());
            if (length < 0 && (errno == EINVAL || errno == ENOENT || errno == ENOTDIR)) return std::nullopt;
            if (length < 0) return failure("read the link", name);
            const auto size = static_cast<std::size_t>(length);
            if (size < target.size()) return FileName(target.substr(0, size));
        }
    }

    Result<std::unique_ptr<OutputFile>> open_device(const FileName& device) override {
        Descriptor descriptor(device, names_a_descriptor(device.text()) ? O_WRONLY | O_APPEND : O_WRONLY);
        if (!descriptor) return failure("open", device);
        return std::make_unique<PosixOutput>(std::move(descriptor), device, sync_);
    }

    Result<std::unique_ptr<FolderLock>> try_lock(const FileName& folder) override {
        Descriptor descriptor(folder, O_RDONLY | O_DIRECTORY);
        if (!descriptor) return failure("lock the folder", folder);
        if (descriptor.try_lock()) return std::make_unique<PosixLock>(std::move(descriptor));
        if (errno == EWOULDBLOCK) return failure("lock the folder", folder);
        return nullptr; // Some network file systems have no locks, and saving must still work there.
    }

    Result<FileLock> try_lock_file(const FileName& file) override {
        const bool was_there = access(c_name(file), F_OK) == 0;
        Descriptor descriptor(file, O_RDWR | O_CREAT | O_NOFOLLOW | O_NONBLOCK, 0666);
        if (!descriptor) return failure("lock", file);
        if (!descriptor.try_lock()) {
            if (errno == EWOULDBLOCK) return failure("lock", file);
            unlink(c_name(file));
            return FileLock();
        }
        if (!is_still_named(descriptor, file)) {
            return Error(ErrorCode::busy, "can't lock: its last holder has just removed it").with_file(file.text());
        }
        core::ScopeExit discard([&] { unlink(c_name(file)); });
        auto lock = std::make_unique<PosixFileLock>(std::move(descriptor), file);
        discard.release();
        return FileLock{std::move(lock), was_there};
    }

    /// Root may write to any file, but one without write permission was marked so on purpose.
    Result<bool> is_read_only(const FileName& file) override {
        struct stat status{};
        if (stat(c_name(file), &status) != 0)
            return errno == ENOENT ? Result<bool>(false) : failure("look it up", file);
        if ((status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) == 0) return true;
        return faccessat(AT_FDCWD, c_name(file), W_OK, as_effective_user) != 0 &&
               (errno == EACCES || errno == EPERM || errno == EROFS);
    }

    /// A working directory that can't be reached from the root, or is very deep, is left to the relative name.
    FileName absolute_name(const FileName& name) override {
        if (name.empty() || name.text().starts_with('/')) return name;
        std::string folder(PATH_MAX, '\0');
        if (getcwd(folder.data(), folder.size()) == nullptr || access(folder.c_str(), X_OK) != 0) return name;
        const FileName whole = FileName(folder.c_str()) / name;
        return whole.text().size() < PATH_MAX / 2 ? whole : name;
    }

    /// Systems refuse a link for many reasons, and a copy then either works or fails for the real one.
    Status link_or_copy(const FileName& from, const FileName& to) override {
        if (allows_hard_links && linkat(AT_FDCWD, c_name(from), AT_FDCWD, c_name(to), AT_SYMLINK_FOLLOW) == 0)
            return {};
        return FileSystem::link_or_copy(from, to);
    }

    FileSystem& deferring_flushes() override {
        static FileSystem& system = *new PosixFileSystem(fsync);
        return system;
    }

private:
    SyncCall sync_;
};

} // namespace

FileSystem& native_file_system() {
    // Never destroyed, so that a static object may still save in its destructor.
    static FileSystem& system = *new PosixFileSystem(platform::sync_to_medium);
    return system;
}

} // namespace cairn
