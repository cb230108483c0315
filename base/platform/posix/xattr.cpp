#include "platform/posix/flavour.hpp"

// Emscripten has the header, but not its functions.
#if __has_include(<sys/xattr.h>) && !defined(__EMSCRIPTEN__)

#include <cerrno>
#include <sys/xattr.h>

namespace cairn::platform {
namespace {

constexpr const char* posix_access_list = "system.posix_acl_access";

/// Calls `get(buffer, size)` for the size, and then for the content.
template <class Get>
std::optional<std::string> read_sized(Get get) {
    while (true) {
        const ssize_t size = get(nullptr, 0);
        if (size < 0) return std::nullopt;
        std::string content(static_cast<std::size_t>(size) + 1, '\0');
        const ssize_t filled = get(content.data(), content.size());
        if (filled >= 0) return content.substr(0, static_cast<std::size_t>(filled));
        if (errno != ERANGE) return std::nullopt;
    }
}

bool is_access_list(std::string_view name) { return name == posix_access_list || name == "system.nfs4_acl"; }

/// The system drops or renews these whenever the content changes.
bool is_tied_to_content(std::string_view name) {
    return name == "security.capability" || name == "security.ima" || name == "security.evm";
}

/// Linux stores a version of four bytes, and then for each entry a tag and rights of two bytes each, and an id of four.
void limit_owning_group(std::string& list, mode_t rights) {
    constexpr char owning_group = 4;
    for (std::size_t entry = 4; entry + 8 <= list.size(); entry += 8) {
        if (list[entry] == owning_group)
            list[entry + 2] = static_cast<char>(list[entry + 2] & static_cast<char>(rights));
    }
}

} // namespace

bool copy_permissions(const char* from, mode_t mode, Group group, int to) {
    const std::optional<std::string> listed =
        read_sized([&](char* buffer, std::size_t size) { return listxattr(from, buffer, size); });
    if (!listed && errno != ENOTSUP && errno != ENOSYS && errno != ENOENT) return false;
    const bool has_inherited_list = fgetxattr(to, posix_access_list, nullptr, 0) > 0;
    if (has_inherited_list && fremovexattr(to, posix_access_list) != 0) return false;

    const std::string names = listed.value_or("");
    mode_t new_mode = mode_for(group, mode);
    for (std::size_t start = 0; start < names.size(); start = names.find('\0', start) + 1) {
        const char* name = &names[start];
        if (is_tied_to_content(name)) continue;
        std::optional<std::string> value =
            read_sized([&](char* buffer, std::size_t size) { return getxattr(from, name, buffer, size); });
        if (value && std::string_view(name) == posix_access_list) {
            // With a list, the mode's group bits are the mask for all its entries.
            new_mode = mode;
            if (group == Group::other) limit_owning_group(*value, mode & S_IRWXO);
        }
        const bool is_copied = value && fsetxattr(to, name, value->data(), value->size(), 0) == 0;
        if (!is_copied && is_access_list(name)) return false;
    }
    fchmod(to, new_mode);
    return true;
}

} // namespace cairn::platform

#else

bool cairn::platform::copy_permissions(const char* /*from*/, mode_t mode, Group group, int to) {
    fchmod(to, mode_for(group, mode));
    return true;
}

#endif
