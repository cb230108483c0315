#include "platform/console.hpp"

#include "platform/windows/win32.hpp"

#include <cstdlib>
#include <fcntl.h>
#include <io.h>
#include <shellapi.h>

namespace cairn::platform {
namespace {

HANDLE handle_of(std::FILE* stream) {
    return GetStdHandle(stream == stdin ? STD_INPUT_HANDLE : stream == stdout ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

/// As `CommandLineToArgvW` reads it back: backslashes are doubled only before a quote.
std::string quoted_argument(const std::string& word) {
    std::string quoted = "\"";
    std::size_t backslashes = 0;
    for (const char c : word) {
        if (c == '"') quoted.append(backslashes + 1, '\\');
        backslashes = c == '\\' ? backslashes + 1 : 0;
        quoted += c;
    }
    return quoted.append(backslashes, '\\') + '"';
}

} // namespace

std::vector<std::string> start_console(int /*count*/, const char* const* /*arguments*/) {
    for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
    for (std::FILE* stream : {stdout, stderr}) {
        DWORD mode = 0;
        if (GetConsoleMode(handle_of(stream), &mode) != 0)
            SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
    // The code page belongs to the console, and outlives the program.
    static const UINT earlier_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    static_cast<void>(std::atexit([] {
        static_cast<void>(std::fflush(nullptr));
        SetConsoleOutputCP(earlier_page);
    }));

    // The narrow arguments have lost whatever the system's code page lacks.
    int count = 0;
    wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> arguments;
    for (int index = 1; wide != nullptr && index < count; ++index) arguments.push_back(to_utf8(wide[index]));
    LocalFree(static_cast<HLOCAL>(wide));
    return arguments;
}

bool is_terminal(std::FILE* stream) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode) != 0;
}

std::optional<int> run_program(const std::vector<std::string>& words) {
    std::string line;
    for (const std::string& word : words) line += quoted_argument(word) + ' ';
    std::wstring wide(line.size(), L'\0');
    const auto room = static_cast<int>(line.size());
    wide.resize(static_cast<std::size_t>(MultiByteToWideChar(CP_UTF8, 0, line.data(), room, wide.data(), room)));
    STARTUPINFOW startup{};
    startup.cb = sizeof startup;
    PROCESS_INFORMATION child{};
    if (CreateProcessW(nullptr, wide.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &startup, &child) == 0)
        return std::nullopt;
    const Handle process = owned(child.hProcess);
    const Handle thread = owned(child.hThread);
    DWORD status = 1;
    WaitForSingleObject(process.get(), INFINITE);
    GetExitCodeProcess(process.get(), &status);
    return static_cast<int>(status);
}

} // namespace cairn::platform
