#pragma once

#include <cairn/file_system.hpp>

namespace cairn::cli {

/// The system's disk, for writing. While a file is being replaced, it holds back Ctrl-C and fails the replacement, so
/// that the temporary file is removed before the command ends. A second Ctrl-C ends it at once.
FileSystem& interruptible_disk();

} // namespace cairn::cli
