#include "platform/posix/flavour.hpp"

#include <unistd.h>

namespace cairn::platform {

int sync_to_medium(int descriptor) { return fsync(descriptor); }

timespec modified_time(const struct stat& status) { return status.st_mtim; }

} // namespace cairn::platform
