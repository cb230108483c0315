#include "platform/windows/win32.hpp"

#include "core/text.hpp"

#include <array>

namespace cairn::platform {

std::wstring wide_name(const FileName& name) {
    const std::string& text = name.text();
    if (text.find('\0') != std::string::npos) return {};
    std::wstring wide(text.size(), L'\0');
    const auto size = static_cast<int>(text.size());
    wide.resize(static_cast<std::size_t>(
        MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text.data(), size, wide.data(), size)));
    if (wide.empty()) return wide;

    // Past about MAX_PATH, a name works only in its absolute form with a prefix.
    constexpr std::size_t longest_plain = 240;
    const std::wstring full =
        filled_by([&](wchar_t* to, DWORD room) { return GetFullPathNameW(wide.c_str(), room, to, nullptr); });
    if (full.size() <= longest_plain || full.starts_with(L"\\\\?\\") || full.starts_with(L"\\\\.\\")) return full;
    return full.starts_with(L"\\\\") ? L"\\\\?\\UNC" + full.substr(1) : L"\\\\?\\" + full;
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
    return Error(code, std::string("can't ") + action + ": " + std::string(core::trim(reason))).with_file(name.text());
}

} // namespace cairn::platform
