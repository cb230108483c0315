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

} // namespace cairn::platform
