#include "platform/folders.hpp"
#include "platform/posix/flavour.hpp"

#include <cerrno>
#include <copyfile.h>
#include <cstdlib>
#include <fcntl.h>
#include <mach-o/dyld.h>
#include <sys/acl.h>
#include <unistd.h>

namespace cairn::platform {

/// Here `fsync` stops at the drive's cache. Some file systems, network ones above all, offer nothing more.
int sync_to_medium(int descriptor) {
    if (fcntl(descriptor, F_FULLFSYNC) == 0) return 0;
    return errno == ENOTSUP || errno == EINVAL || errno == ENOTTY ? fsync(descriptor) : -1;
}

timespec modified_time(const struct stat& status) { return status.st_mtimespec; }

/// `~/Library` is private already.
bool is_private_folder(const FileName& /*folder*/) { return false; }

/// COPYFILE_ACL would keep the entries that `to` inherited, and hide a failure.
bool copy_permissions(const char* from, mode_t mode, Group group, int to) {
    if (const int source = open(from, O_RDONLY | O_CLOEXEC); source >= 0) {
        fcopyfile(source, to, nullptr, COPYFILE_XATTR);
        close(source);
    }
    fchmod(to, mode_for(group, mode));

    acl_t list = acl_get_file(from, ACL_TYPE_EXTENDED);
    const bool has_list = list != nullptr;
    if (!has_list) list = acl_init(0);
    const bool is_set = acl_set_fd_np(to, list, ACL_TYPE_EXTENDED) == 0;
    const int cause = errno;
    acl_free(list);
    errno = cause;
    return is_set || !has_list;
}

Result<FileName> executable_file() {
    std::uint32_t size = 0;
    _NSGetExecutablePath(nullptr, &size);
    std::string name(size, '\0');
    const bool is_known = _NSGetExecutablePath(name.data(), &size) == 0;
    const std::unique_ptr<char, decltype(&std::free)> real(is_known ? realpath(name.c_str(), nullptr) : nullptr,
                                                           std::free);
    if (!real) return Error(ErrorCode::not_found, "can't find the executable");
    return FileName(real.get());
}

Result<GameFolders> game_folders(const FileName& game, const FileName& executable_folder) {
    return home_folder().transform([&](const FileName& home) {
        const FileName own = home / "Library/Application Support" / game;
        return GameFolders{own, own / "saves", {executable_folder.parent() / "Resources", executable_folder / "data"}};
    });
}

} // namespace cairn::platform
