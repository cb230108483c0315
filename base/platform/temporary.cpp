#include "platform/temporary.hpp"

#include "core/text.hpp"
#include "platform/system.hpp"

#include <atomic>
#include <thread>

namespace cairn::platform {
namespace {

/// Saves that ran side by side may leave gaps among the markers, so this many are looked for in any case.
constexpr unsigned markers_always_checked = 8;
constexpr unsigned most_markers = 256;

std::string prefix_for(unsigned marker) { return ".cairn-save" + std::to_string(marker) + '-'; }
FileName marker_file(const FileName& folder, unsigned marker) {
    return folder / (".cairn-save" + std::to_string(marker) + ".tmp");
}

bool exists(FileSystem& disk, const FileName& name) {
    return disk.info(name).value_or({}).kind != FileInfo::Kind::missing;
}

void remove_abandoned(FileSystem& disk, const FileName& folder, unsigned marker) {
    const std::string prefix = prefix_for(marker);
    for (const std::string& name : disk.list(folder).value_or({})) {
        if (name.starts_with(prefix) && is_temporary_name(name)) static_cast<void>(disk.remove(folder / name));
    }
}

} // namespace

std::string unique_text() {
    // A browser's clock counts only milliseconds, and some of Windows' are coarser still.
    static std::atomic<std::uint32_t> calls = 0;
    const std::uint32_t call = calls.fetch_add(1, std::memory_order_relaxed);
    const auto now = static_cast<std::uint64_t>(std::chrono::system_clock::now().time_since_epoch().count());
    const std::size_t thread = std::hash<std::thread::id>()(std::this_thread::get_id());
    return core::to_hex(process_id()) + '-' + core::to_hex((now + call) ^ thread);
}

std::string temporary_name() { return ".cairn-" + unique_text() + ".tmp"; }

TemporaryFile reserve_temporary(FileSystem& disk, const FileName& folder) {
    TemporaryFile temporary{folder / temporary_name(), nullptr};
    for (unsigned marker = 0; marker < most_markers; ++marker) {
        const FileName file = marker_file(folder, marker);
        if (temporary.marker && !exists(disk, file)) {
            if (marker + 1 >= markers_always_checked) break;
            continue;
        }
        Result<FileLock> lock = disk.try_lock_file(file);
        const bool is_taken = !lock && (lock.error().code() == ErrorCode::busy || exists(disk, file));
        if (is_taken) continue;
        if (!lock || !lock->held) break;

        if (lock->was_abandoned) remove_abandoned(disk, folder, marker);
        if (!temporary.marker)
            temporary = {folder / (prefix_for(marker) + unique_text() + ".tmp"), std::move(lock->held)};
    }
    return temporary;
}

} // namespace cairn::platform
