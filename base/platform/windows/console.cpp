#include "platform/console.hpp"

#include <cairn/file_system.hpp>

#include "platform/windows/win32.hpp"

#include <algorithm>
#include <cstdlib>
#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <shlwapi.h>

namespace cairn::platform {
namespace {

HANDLE handle_of(std::FILE* stream) {
    if (stream == stdin) return GetStdHandle(STD_INPUT_HANDLE);
    return GetStdHandle(stream == stdout ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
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

bool has_wildcard(std::string_view name) { return name.find_first_of("*?") != std::string_view::npos; }

/// As in a POSIX shell, a wildcard doesn't match a leading dot. `FindFirstFile` would match short names too.
bool matches_part(const std::string& name, const std::string& pattern) {
    if (name.starts_with('.') && !pattern.starts_with('.')) return false;
    return PathMatchSpecW(to_wide(name).c_str(), to_wide(pattern).c_str()) != 0;
}

/// A pattern without wildcards matches itself.
std::vector<FileName> names_matching(const FileName& pattern) {
    const std::string leaf = pattern.leaf();
    if (leaf.empty() || !has_wildcard(pattern.text())) return {pattern};
    std::vector<FileName> matches;
    for (const FileName& folder :
         leaf == pattern.text() ? std::vector<FileName>(1) : names_matching(pattern.parent())) {
        if (!has_wildcard(leaf)) {
            if (native_file_system().info(folder / leaf).value_or({}).kind != FileInfo::Kind::missing)
                matches.push_back(folder / leaf);
            continue;
        }
        std::vector<std::string> names = native_file_system().list(folder.empty() ? "." : folder).value_or({});
        std::ranges::sort(names);
        for (const std::string& name : names) {
            if (matches_part(name, leaf)) matches.push_back(folder / name);
        }
    }
    return matches;
}

} // namespace

std::vector<std::string> expand_wildcards(const std::vector<std::string>& files) {
    std::vector<std::string> expanded;
    for (const std::string& file : files) {
        const std::vector<FileName> matches = names_matching(file);
        if (matches.empty()) expanded.push_back(file);
        for (const FileName& match : matches) expanded.push_back(match.text());
    }
    return expanded;
}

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
    // Otherwise a git.exe among a repository's files would be run in place of the installed one.
    SetEnvironmentVariableW(L"NoDefaultCurrentDirectoryInExePath", L"1");
    std::string line;
    for (const std::string& word : words) line += quoted_argument(word) + ' ';
    std::wstring wide = to_wide(line);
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
