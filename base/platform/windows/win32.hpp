#pragma once

#include <cairn/file_name.hpp>
#include <cairn/result.hpp>

#include <memory>

#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

namespace cairn::platform {

struct CloseWindowsHandle {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, CloseWindowsHandle>;

/// Null for both of the values that Windows fails with.
inline Handle owned(HANDLE handle) { return Handle(handle == INVALID_HANDLE_VALUE ? nullptr : handle); }

inline std::string to_utf8(std::wstring_view wide) {
    const auto length = static_cast<int>(wide.size());
    std::string text(
        static_cast<std::size_t>(WideCharToMultiByte(CP_UTF8, 0, wide.data(), length, nullptr, 0, nullptr, nullptr)),
        '\0');
    WideCharToMultiByte(CP_UTF8, 0, wide.data(), length, text.data(), static_cast<int>(text.size()), nullptr, nullptr);
    return text;
}

/// Empty if it isn't UTF-8.
inline std::wstring to_wide(std::string_view text) {
    std::wstring wide(text.size(), L'\0');
    const auto size = static_cast<int>(text.size());
    const int length = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text.data(), size, wide.data(), size);
    wide.resize(static_cast<std::size_t>(length));
    return wide;
}

/// Calls a function that fills a buffer and returns the length, with more room until it fits. Empty on failure.
template <class Fill>
std::wstring filled_by(Fill fill) {
    for (std::wstring text(MAX_PATH, L'\0');; text.resize(text.size() * 2)) {
        const DWORD length = fill(text.data(), static_cast<DWORD>(text.size()));
        if (length < text.size()) return text.substr(0, length);
    }
}

/// For Win32's wide calls, of any length. Empty, which names no file, if it isn't UTF-8 or holds a NUL.
std::wstring wide_name(const FileName& name);

/// Others may still replace or delete it, as on POSIX.
Handle open_existing(const std::wstring& name, DWORD access, DWORD flags = FILE_FLAG_BACKUP_SEMANTICS);

/// Of a link itself, and not of its target.
bool has_attribute(const std::wstring& name, DWORD attribute);

struct CloseSearch {
    void operator()(HANDLE search) const { FindClose(search); }
};
using Search = std::unique_ptr<void, CloseSearch>;

/// Null if nothing matches.
Search start_search(const std::wstring& pattern, WIN32_FIND_DATAW& found);

/// `number` is what `GetLastError` gave, taken before anything else could change it.
Error failure(DWORD number, const char* action, const FileName& name);

} // namespace cairn::platform
