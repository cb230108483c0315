#pragma once

#include <cstdio>
#include <optional>
#include <string>
#include <vector>

// What a command-line program needs from the system. It is linked into programs, and is no part of the library.
namespace cairn::platform {

/// Makes the standard streams binary and UTF-8, and returns the arguments as UTF-8, without the program's name.
std::vector<std::string> start_console(int count, const char* const* arguments);

/// Replaces each name that has `*` or `?` by the names that it matches, if any, where the system's shells don't.
/// It is not for all arguments, as a value such as `*` must stay as it is.
std::vector<std::string> expand_wildcards(const std::vector<std::string>& files);

bool is_terminal(std::FILE* stream);

/// Runs a program from the search path, with no shell, and returns its exit status. Nothing if it can't be started.
std::optional<int> run_program(const std::vector<std::string>& words);

} // namespace cairn::platform
