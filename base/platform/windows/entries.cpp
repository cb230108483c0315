#include "platform/windows/entries.hpp"

#include "platform/files.hpp"
#include "platform/windows/win32.hpp"

#include <cstring>
#include <vector>

namespace cairn::platform {
namespace {

// Toolchains declare these only for some target versions. An older Windows, FAT and most shares refuse them.
// NOLINTBEGIN(clang-analyzer-optin.core.EnumCastOutOfRange)
const auto file_disposition_info_ex = static_cast<FILE_INFO_BY_HANDLE_CLASS>(21);
const auto file_rename_info_ex = static_cast<FILE_INFO_BY_HANDLE_CLASS>(22);
// NOLINTEND(clang-analyzer-optin.core.EnumCastOutOfRange)
constexpr DWORD replace_if_exists = 0x1;
constexpr DWORD delete_entry = 0x1;
constexpr DWORD posix_semantics = 0x2;
constexpr DWORD ignore_read_only = 0x10;

Handle open_entry(const std::wstring& name) {
    return open_existing(name, DELETE,
                         FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OPEN_REPARSE_POINT | FILE_FLAG_WRITE_THROUGH);
}

/// Works even while the target is open, if its readers share deletion, as Cairn's do. They keep the old bytes.
bool replace_open_file(const std::wstring& source, const std::wstring& target) {
    const Handle file = open_entry(source);
    if (!file) return false;
    FILE_RENAME_INFO head{};
    head.FileNameLength = static_cast<DWORD>(target.size() * sizeof(wchar_t));
    // The flags share their place with `ReplaceIfExists`, and the name runs on past the struct.
    constexpr DWORD flags = replace_if_exists | posix_semantics;
    std::vector<std::byte> request(sizeof head + head.FileNameLength);
    std::memcpy(request.data(), &head, offsetof(FILE_RENAME_INFO, FileName));
    std::memcpy(request.data(), &flags, sizeof flags);
    std::memcpy(&request[offsetof(FILE_RENAME_INFO, FileName)], target.data(), head.FileNameLength);
    const auto size = static_cast<DWORD>(request.size());
    return SetFileInformationByHandle(file.get(), file_rename_info_ex, request.data(), size) != 0;
}

bool remove_plainly(const std::wstring& name) {
    const bool is_folder = has_attribute(name, FILE_ATTRIBUTE_DIRECTORY);
    return (is_folder ? RemoveDirectoryW(name.c_str()) : DeleteFileW(name.c_str())) != 0;
}

/// Leaves the attribute as it is, which matters because the file's hard links share it.
bool remove_despite_read_only(const std::wstring& name) {
    const Handle entry = open_entry(name);
    DWORD flags = delete_entry | posix_semantics | ignore_read_only;
    return entry && SetFileInformationByHandle(entry.get(), file_disposition_info_ex, &flags, sizeof flags) != 0;
}

} // namespace

Status rename_entry(const FileName& from, const FileName& to) {
    const std::wstring source = wide_name(from);
    const std::wstring target = wide_name(to);
    const bool is_file = !has_attribute(source, FILE_ATTRIBUTE_DIRECTORY);
    if (is_file && has_attribute(target, FILE_ATTRIBUTE_READONLY)) return read_only(to);
    const DWORD flags = MOVEFILE_WRITE_THROUGH | (is_file ? MOVEFILE_REPLACE_EXISTING : 0);
    if (MoveFileExW(source.c_str(), target.c_str(), flags) != 0) return {};
    const DWORD number = GetLastError();
    const Error error = failure(number, "replace", to);
    if (number != ERROR_ACCESS_DENIED) return error;

    if (is_file && replace_open_file(source, target)) return {};
    // What remains is mostly a target that a scanner holds open.
    return Error(ErrorCode::busy, error.cause()).with_file(to.text());
}

Status remove_entry(const FileName& name) {
    const std::wstring wide = wide_name(name);
    if (remove_plainly(wide)) return {};
    DWORD number = GetLastError();
    if (number != ERROR_ACCESS_DENIED || !has_attribute(wide, FILE_ATTRIBUTE_READONLY))
        return failure(number, "remove", name);
    if (remove_despite_read_only(wide)) return {};

    const DWORD attributes = GetFileAttributesW(wide.c_str());
    SetFileAttributesW(wide.c_str(), FILE_ATTRIBUTE_NORMAL);
    if (remove_plainly(wide)) return {};
    number = GetLastError();
    SetFileAttributesW(wide.c_str(), attributes);
    return failure(number, "remove", name);
}

} // namespace cairn::platform
