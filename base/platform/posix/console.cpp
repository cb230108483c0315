#include "platform/console.hpp"

#include <cerrno>
#include <csignal>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __APPLE__
extern char** environ;
#endif

namespace cairn::platform {

std::vector<std::string> start_console(int count, const char* const* arguments) {
    // A file-size quota should fail the write, which is cleaned up after, and not kill the program.
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
    if (count < 1) return {};
    return {arguments + 1, arguments + count};
}

std::vector<std::string> expand_wildcards(const std::vector<std::string>& files) { return files; }

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

std::optional<int> run_program(const std::vector<std::string>& words) {
    std::vector<std::string> writable = words;
    std::vector<char*> arguments;
    arguments.reserve(words.size() + 1);
    for (std::string& word : writable) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    pid_t child = 0;
    if (posix_spawnp(&child, arguments[0], nullptr, nullptr, arguments.data(), environ) != 0) return std::nullopt;
    int status = 0;
    while (waitpid(child, &status, 0) < 0) {
        if (errno != EINTR) return std::nullopt;
    }
    constexpr int killed = 128; // As shells give it, plus the signal.
    return WIFEXITED(status) ? WEXITSTATUS(status) : killed + WTERMSIG(status);
}

} // namespace cairn::platform
