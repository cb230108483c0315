#include "platform/console.hpp"

#include <csignal>
#include <unistd.h>

namespace cairn::platform {

std::vector<std::string> start_console(int count, const char* const* arguments) {
    // A file-size quota should fail the write, which is cleaned up after, and not kill the program.
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
    if (count < 1) return {};
    return {arguments + 1, arguments + count};
}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

} // namespace cairn::platform
