#include <cairn/file_system.hpp>

#include "core/text.hpp"
#include "platform/system.hpp"
#include "platform/windows/entries.hpp"
#include "platform/windows/links.hpp"
#include "platform/windows/win32.hpp"

#include <algorithm>

namespace cairn {
namespace {

using platform::Handle;
using platform::open_existing;
using platform::owned;
using platform::wide_name;

/// Lengths have 32 bits, and network drives refuse far less.
constexpr std::size_t largest_transfer = std::size_t{16} << 20;

Error failure(const char* action, const FileName& name) { return platform::failure(GetLastError(), action, name); }

std::uint64_t joined(DWORD high, DWORD low) { return std::uint64_t{high} << 32U | low; }

class WindowsInput final : public ByteSource {
public:
    WindowsInput(Handle file, FileName name) : file_(std::move(file)), name_(std::move(name)) {}

    Result<std::size_t> read(std::span<std::byte> into) override {
        DWORD count = 0;
        const bool has_read =
            ReadFile(file_.get(), into.data(), static_cast<DWORD>(std::min(into.size(), largest_transfer)), &count,
                     nullptr) != 0;
        if (!has_read && GetLastError() != ERROR_BROKEN_PIPE) return failure("read", name_);
        return std::size_t{count};
    }
    bool rewind() override {
        return GetFileType(file_.get()) == FILE_TYPE_DISK &&
               SetFilePointerEx(file_.get(), {}, nullptr, FILE_BEGIN) != 0;
    }
    [[nodiscard]] std::string name() const override { return name_.text(); }

private:
    Handle file_;
    FileName name_;
};

class WindowsRandomAccess final : public RandomAccessFile {
public:
    WindowsRandomAccess(Handle file, std::uint64_t size, FileName name)
        : file_(std::move(file)), size_(size), name_(std::move(name)) {}

    [[nodiscard]] std::uint64_t size() const override { return size_; }
    Result<std::size_t> read_at(std::uint64_t offset, std::span<std::byte> into) override {
        OVERLAPPED place{};
        place.Offset = static_cast<DWORD>(offset);
        place.OffsetHigh = static_cast<DWORD>(offset >> 32U);
        DWORD count = 0;
        const auto wanted = static_cast<DWORD>(std::min(into.size(), largest_transfer));
        if (ReadFile(file_.get(), into.data(), wanted, &count, &place) == 0 && GetLastError() != ERROR_HANDLE_EOF)
            return failure("read", name_);
        return std::size_t{count};
    }

private:
    Handle file_;
    std::uint64_t size_;
    FileName name_;
};

class WindowsOutput final : public OutputFile {
public:
    WindowsOutput(Handle file, FileName name) : file_(std::move(file)), name_(std::move(name)) {}

    Status write(Bytes bytes) override {
        while (!bytes.empty()) {
            DWORD count = 0;
            if (WriteFile(file_.get(), bytes.data(), static_cast<DWORD>(std::min(bytes.size(), largest_transfer)),
                          &count, nullptr) == 0) {
                return failure("write", name_);
            }
            if (count == 0) return platform::failure(ERROR_DISK_FULL, "write", name_);
            bytes = bytes.subspan(count);
        }
        return {};
    }
    Status sync() override { return FlushFileBuffers(file_.get()) != 0 ? Status() : failure("sync", name_); }
    Status close() override { return CloseHandle(file_.release()) != 0 ? Status() : failure("close", name_); }

private:
    Handle file_;
    FileName name_;
};

class WindowsLock final : public FolderLock {
public:
    explicit WindowsLock(Handle mutex) : mutex_(std::move(mutex)) {}

private:
    Handle mutex_;
};

/// Holds a file that nobody else may open.
class WindowsFileLock final : public FolderLock {
public:
    explicit WindowsFileLock(Handle file) : file_(std::move(file)) {}
    WindowsFileLock(const WindowsFileLock&) = delete;
    WindowsFileLock& operator=(const WindowsFileLock&) = delete;
    /// FILE_FLAG_DELETE_ON_CLOSE would remove it for a killed process too.
    ~WindowsFileLock() override {
        FILE_DISPOSITION_INFO disposition{TRUE};
        SetFileInformationByHandle(file_.get(), FileDispositionInfo, &disposition, sizeof disposition);
    }

private:
    Handle file_;
};

/// Those attributes of a file that its replacement should have too.
DWORD lasting_attributes_of(const std::wstring& file) {
    constexpr DWORD lasting =
        FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_SYSTEM | FILE_ATTRIBUTE_ENCRYPTED | FILE_ATTRIBUTE_NOT_CONTENT_INDEXED;
    const DWORD attributes = GetFileAttributesW(file.c_str());
    return attributes == INVALID_FILE_ATTRIBUTES || (attributes & lasting) == 0 ? FILE_ATTRIBUTE_NORMAL
                                                                                : attributes & lasting;
}

/// The access list of a file, or nothing.
std::vector<std::byte> access_list_of(const std::wstring& file) {
    DWORD size = 0;
    GetFileSecurityW(file.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
    std::vector<std::byte> descriptor(size);
    if (size == 0 || GetFileSecurityW(file.c_str(), DACL_SECURITY_INFORMATION, descriptor.data(), size, &size) == 0)
        return {};
    return descriptor;
}

/// With an empty `access`, the file inherits its folder's list.
Result<std::unique_ptr<OutputFile>> create_with(const FileName& file, std::vector<std::byte> access, DWORD attributes) {
    SECURITY_ATTRIBUTES security{sizeof security, access.empty() ? nullptr : access.data(), FALSE};
    Handle handle = owned(CreateFileW(wide_name(file).c_str(), GENERIC_WRITE, FILE_SHARE_READ, &security, CREATE_NEW,
                                      attributes, nullptr));
    if (!handle) return failure("create", file);
    return std::make_unique<WindowsOutput>(std::move(handle), file);
}

class WindowsFileSystem final : public FileSystem {
public:
    Result<FileInfo> info(const FileName& name) override {
        const std::wstring wide = wide_name(name);
        // Opening a pipe just to look would use up its connection.
        if (wide.starts_with(L"\\\\.\\")) return FileInfo{FileInfo::Kind::device};
        const Handle file = open_existing(wide, 0);
        BY_HANDLE_FILE_INFORMATION status{};
        if (file && GetFileType(file.get()) != FILE_TYPE_DISK) return FileInfo{FileInfo::Kind::device};
        if (!file || GetFileInformationByHandle(file.get(), &status) == 0) {
            const Error error = failure("look it up", name);
            return error.code() == ErrorCode::not_found ? Result<FileInfo>(FileInfo{}) : error;
        }
        return FileInfo{
            (status.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? FileInfo::Kind::folder : FileInfo::Kind::file,
            joined(status.nFileSizeHigh, status.nFileSizeLow),
            joined(status.ftLastWriteTime.dwHighDateTime + status.nFileIndexLow, status.ftLastWriteTime.dwLowDateTime)};
    }

    Result<std::unique_ptr<ByteSource>> open(const FileName& file) override {
        const std::wstring wide = wide_name(file);
        Handle handle = open_existing(wide, GENERIC_READ, FILE_FLAG_SEQUENTIAL_SCAN);
        if (!handle) return failure("open", file);
        return std::make_unique<WindowsInput>(std::move(handle), file);
    }

    Result<std::unique_ptr<RandomAccessFile>> open_random_access(const FileName& file) override {
        const std::wstring wide = wide_name(file);
        Handle handle = open_existing(wide, GENERIC_READ, FILE_FLAG_RANDOM_ACCESS);
        LARGE_INTEGER size{};
        if (!handle || GetFileSizeEx(handle.get(), &size) == 0) return failure("open", file);
        return std::make_unique<WindowsRandomAccess>(std::move(handle), static_cast<std::uint64_t>(size.QuadPart),
                                                     file);
    }

    Result<std::unique_ptr<OutputFile>> create(const FileName& file, const FileName& like) override {
        const std::wstring model = wide_name(like);
        return create_with(file, access_list_of(model), lasting_attributes_of(model));
    }

    Result<std::unique_ptr<OutputFile>> create_from(const FileName& file, const FileName& source) override {
        return create_with(file, access_list_of(wide_name(source)), FILE_ATTRIBUTE_NORMAL);
    }

    Status rename(const FileName& from, const FileName& to) override { return platform::rename_entry(from, to); }

    Status remove(const FileName& name) override { return platform::remove_entry(name); }

    Result<std::vector<std::string>> list(const FileName& folder) override {
        if (folder.empty()) return platform::failure(ERROR_PATH_NOT_FOUND, "list", folder);
        const std::wstring pattern = wide_name(folder / "*");
        WIN32_FIND_DATAW found{};
        const auto search = platform::start_search(pattern, found);
        if (!search) return failure("list", folder);
        std::vector<std::string> names;
        do {
            const std::wstring_view name = found.cFileName;
            if (name != L"." && name != L"..") names.push_back(platform::to_utf8(name));
        } while (FindNextFileW(search.get(), &found) != 0);
        if (GetLastError() != ERROR_NO_MORE_FILES) return failure("list", folder);
        return names;
    }

    Status make_folder(const FileName& folder) override {
        const std::wstring wide = wide_name(folder);
        return CreateDirectoryW(wide.c_str(), nullptr) != 0 || GetLastError() == ERROR_ALREADY_EXISTS
                   ? Status()
                   : failure("make the folder", folder);
    }

    /// Windows promises no way to sync a folder. Renames are written through, and this helps where it works.
    Status sync_folder(const FileName& folder) override {
        if (const Handle handle = open_existing(wide_name(folder), GENERIC_WRITE)) FlushFileBuffers(handle.get());
        return {};
    }

    Result<std::optional<FileName>> link_target(const FileName& name) override { return platform::read_link(name); }

    Result<std::unique_ptr<OutputFile>> open_device(const FileName& device) override {
        const std::wstring wide = wide_name(device);
        Handle handle = open_existing(wide, GENERIC_WRITE, 0);
        if (!handle) return failure("open", device);
        return std::make_unique<WindowsOutput>(std::move(handle), device);
    }

    /// A mutex that is named after the folder's identity, so that every spelling of its name shares it. Whoever makes
    /// it has the lock, since a thread that owned it could acquire it again.
    Result<std::unique_ptr<FolderLock>> try_lock(const FileName& folder) override {
        const std::wstring wide = wide_name(folder);
        const Handle handle = open_existing(wide, 0);
        BY_HANDLE_FILE_INFORMATION status{};
        if (!handle || GetFileInformationByHandle(handle.get(), &status) == 0)
            return failure("lock the folder", folder);
        const std::string name = "Global\\cairn-" + core::to_hex(status.dwVolumeSerialNumber) + '-' +
                                 core::to_hex(joined(status.nFileIndexHigh, status.nFileIndexLow));
        Handle mutex = owned(CreateMutexA(nullptr, FALSE, name.c_str()));
        if (!mutex) return nullptr; // A sandbox may forbid it, and saving must still work there.
        if (GetLastError() == ERROR_ALREADY_EXISTS)
            return platform::failure(ERROR_LOCK_VIOLATION, "lock the folder", folder);
        return std::make_unique<WindowsLock>(std::move(mutex));
    }

    Result<FileLock> try_lock_file(const FileName& file) override {
        const std::wstring wide = wide_name(file);
        Handle handle = owned(
            CreateFileW(wide.c_str(), GENERIC_WRITE | DELETE, 0, nullptr, OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr));
        if (!handle) return failure("lock", file);
        const bool was_there = GetLastError() == ERROR_ALREADY_EXISTS;
        return FileLock{std::make_unique<WindowsFileLock>(std::move(handle)), was_there};
    }

    Result<bool> is_read_only(const FileName& file) override {
        return platform::has_attribute(wide_name(file), FILE_ATTRIBUTE_READONLY);
    }

    FileName absolute_name(const FileName& name) override {
        if (platform::root_length(name.text()) > 2) return name;
        const std::wstring wide = wide_name(name);
        // The prefix of a long name would turn off `/` and `..` in whatever is joined to it.
        if (wide.starts_with(L"\\\\?\\UNC\\")) return '\\' + platform::to_utf8(wide.substr(7));
        if (wide.starts_with(L"\\\\?\\") && wide.find(L':') == 5) return platform::to_utf8(wide.substr(4));
        return wide.empty() ? name : platform::to_utf8(wide);
    }

    /// FAT and some network drives have no links, and NTFS has a limit on them.
    Status link_or_copy(const FileName& from, const FileName& to) override {
        if (CreateHardLinkW(wide_name(to).c_str(), wide_name(from).c_str(), nullptr) != 0) return {};
        return FileSystem::link_or_copy(from, to);
    }
};

} // namespace

FileSystem& native_file_system() {
    // Never destroyed, so that a static object may still save in its destructor.
    static FileSystem& system = *new WindowsFileSystem;
    return system;
}

} // namespace cairn
