#include "platform/windows/win32.hpp"

#include "core/text.hpp"
#include "platform/files.hpp"

#include <array>

namespace cairn::platform {
namespace {

bool means_offline(DWORD number) {
    switch (number) {
    case ERROR_NOT_READY:
    case ERROR_REM_NOT_LIST:
    case ERROR_BAD_NETPATH:
    case ERROR_DEV_NOT_EXIST:
    case ERROR_NETNAME_DELETED:
    case ERROR_BAD_NET_NAME:
    case ERROR_NO_NET_OR_BAD_PATH:
    case ERROR_UNEXP_NET_ERR:
    case ERROR_SEM_TIMEOUT:
    case ERROR_CONNECTION_UNAVAIL:
    case ERROR_NO_MEDIA_IN_DRIVE:
    case ERROR_DEVICE_NOT_CONNECTED:
    case ERROR_NO_NETWORK:
    case ERROR_NETWORK_UNREACHABLE:
    case ERROR_HOST_UNREACHABLE: return true;
    default: return false;
    }
}

} // namespace

std::wstring wide_name(const FileName& name) {
    const std::string& text = name.text();
    if (text.find('\0') != std::string::npos) return {};
    const std::wstring wide = to_wide(text);
    if (wide.empty()) return {};

    // Past about MAX_PATH, a name works only in its absolute form with a prefix.
    constexpr std::size_t longest_plain = 240;
    const std::wstring full =
        filled_by([&](wchar_t* to, DWORD room) { return GetFullPathNameW(wide.c_str(), room, to, nullptr); });
    if (full.size() <= longest_plain || full.starts_with(L"\\\\?\\") || full.starts_with(L"\\\\.\\")) return full;
    return full.starts_with(L"\\\\") ? L"\\\\?\\UNC" + full.substr(1) : L"\\\\?\\" + full;
}

Handle open_existing(const std::wstring& name, DWORD access, DWORD flags) {
    return owned(CreateFileW(name.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                             OPEN_EXISTING, flags, nullptr));
}

bool has_attribute(const std::wstring& name, DWORD attribute) {
    const DWORD attributes = GetFileAttributesW(name.c_str());
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & attribute) != 0;
}

Search start_search(const std::wstring& pattern, WIN32_FIND_DATAW& found) {
    HANDLE search = FindFirstFileW(pattern.c_str(), &found);
    return Search(search == INVALID_HANDLE_VALUE ? nullptr : search);
}

Error failure(DWORD number, const char* action, const FileName& name) {
    ErrorCode code = ErrorCode::io;
    switch (number) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_DIRECTORY: code = ErrorCode::not_found; break;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
    case ERROR_DIR_NOT_EMPTY: code = ErrorCode::already_exists; break;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION: code = ErrorCode::busy; break;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY: code = ErrorCode::out_of_memory; break;
    default: break;
    }
    std::array<wchar_t, 512> message{};
    const DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, nullptr, number, 0,
                                        message.data(), static_cast<DWORD>(message.size()), nullptr);
    const std::string reason = length != 0 ? to_utf8({message.data(), length}) : "error " + std::to_string(number);
    const std::string cause = std::string("can't ") + action + ": " + std::string(core::trim(reason));
    return (means_offline(number) ? offline(cause) : Error(code, cause)).with_file(name.text());
}

} // namespace cairn::platform
