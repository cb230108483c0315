#include "platform/windows/links.hpp"

#include <cairn/endian.hpp>

#include "platform/windows/win32.hpp"

#include <cstring>
#include <vector>
#include <winioctl.h>

namespace cairn::platform {
namespace {

/// Other reparse points, such as a cloud drive's placeholders, are files in their own right.
bool is_link(const std::wstring& name) {
    WIN32_FIND_DATAW found{};
    return start_search(name, found) && (found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 &&
           IsReparseTagNameSurrogate(found.dwReserved0);
}

/// Where the whole chain of links ends, if that exists.
std::optional<FileName> final_name(const std::wstring& link) {
    const Handle target = open_existing(link, 0);
    if (!target) return std::nullopt;
    const std::wstring real =
        filled_by([&](wchar_t* to, DWORD room) { return GetFinalPathNameByHandleW(target.get(), to, room, 0); });
    if (real.empty()) return std::nullopt;
    return FileName(to_utf8(real));
}

} // namespace

Result<std::optional<FileName>> read_link(const FileName& name) {
    const std::wstring wide = wide_name(name);
    if (!is_link(wide)) return std::nullopt;
    if (std::optional<FileName> target = final_name(wide)) return target;

    std::vector<std::byte> data(MAXIMUM_REPARSE_DATA_BUFFER_SIZE);
    DWORD size = 0;
    const Handle link = open_existing(wide, 0, FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OPEN_REPARSE_POINT);
    if (!link || DeviceIoControl(link.get(), FSCTL_GET_REPARSE_POINT, nullptr, 0, data.data(),
                                 MAXIMUM_REPARSE_DATA_BUFFER_SIZE, &size, nullptr) == 0) {
        return failure(GetLastError(), "read the link", name);
    }
    if (std::optional<FileName> target = target_in_reparse_data({data.data(), size})) return target;
    return failure(ERROR_INVALID_REPARSE_DATA, "read the link", name);
}

// The tag and two lengths take 8 bytes. Then come the offset and the size of the target, the same of a name for
// display, a symbolic link's flags, and the names themselves.
std::optional<FileName> target_in_reparse_data(Bytes data) {
    constexpr std::size_t junction_head_bytes = 16;
    if (data.size() < junction_head_bytes) return std::nullopt;
    const auto tag = load_little<std::uint32_t>(data.data());
    if (tag != IO_REPARSE_TAG_SYMLINK && tag != IO_REPARSE_TAG_MOUNT_POINT) return std::nullopt;
    const std::size_t head_bytes = junction_head_bytes + (tag == IO_REPARSE_TAG_SYMLINK ? 4 : 0);
    const std::size_t start = head_bytes + load_little<std::uint16_t>(&data[8]);
    const std::size_t size = load_little<std::uint16_t>(&data[10]);
    if (start + size > data.size()) return std::nullopt;

    std::wstring target(size / sizeof(wchar_t), L'\0');
    std::memcpy(target.data(), data.data() + start, target.size() * sizeof(wchar_t));
    // The kernel's spelling of an absolute name.
    if (target.starts_with(L"\\??\\")) target[1] = L'\\';
    return FileName(to_utf8(target));
}

} // namespace cairn::platform
