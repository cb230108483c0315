#include "platform/posix/flavour.hpp"

#if __has_include(<sys/xattr.h>)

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

bool copy_attribute(const char* from, const char* name, int to) {
    const std::optional<std::string> value =
        read_sized([&](char* buffer, std::size_t size) { return getxattr(from, name, buffer, size); });
    return value && fsetxattr(to, name, value->data(), value->size(), 0) == 0;
}

} // namespace

bool copy_attributes(const char* from, int to) {
    const std::optional<std::string> names =
        read_sized([&](char* buffer, std::size_t size) { return listxattr(from, buffer, size); });
    if (!names) return errno == ENOTSUP || errno == ENOSYS || errno == ENOENT;

    const bool has_inherited_list = fgetxattr(to, posix_access_list, nullptr, 0) > 0;
    if (has_inherited_list && fremovexattr(to, posix_access_list) != 0) return false;
    for (std::size_t start = 0; start < names->size(); start = names->find('\0', start) + 1) {
        const char* name = &(*names)[start];
        if (is_tied_to_content(name)) continue;
        if (!copy_attribute(from, name, to) && is_access_list(name)) return false;
    }
    return true;
}

} // namespace cairn::platform

#else

bool cairn::platform::copy_attributes(const char* /*from*/, int /*to*/) { return true; }

#endif
