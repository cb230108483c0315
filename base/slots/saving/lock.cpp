#include "slots/saving/lock.hpp"

#include "platform/files.hpp"
#include "platform/temporary.hpp"
#include "slots/moving/moves.hpp"
#include "slots/moving/relocation.hpp"
#include "slots/versions/memory.hpp"
#include "slots/versions/rules.hpp"
#include "slots/versions/work_name.hpp"

namespace cairn::detail::slots {
namespace {

/// With the lock, no other writer is at work. Without it, work counts as left over only if this process gave it up, or
/// if it is long overdue.
bool is_left_over(const Store& store, const WriteLock& lock, const std::string& name) {
    if (!platform::is_temporary_name(name)) return false;
    const std::optional<std::chrono::milliseconds> start = start_of_work(name);
    if (!start || lock || store.memory->is_abandoned(name)) return true;
    return is_overdue(*start, std::chrono::milliseconds(milliseconds_of(std::chrono::system_clock::now())));
}

Status remove_leftover(const Store& store, const WriteLock& lock, const FileName& leftover) {
    if (!lock && start_of_work(leftover.leaf())) return discard_work(store, leftover);
    return platform::remove_tree(store.disk, leftover);
}

Status sweep_slot(const Store& store, const WriteLock& lock, Area area, const std::string& folder) {
    const Result<std::vector<std::string>> names = platform::list_if_there(store.disk, store.path(area, folder));
    if (!names) return is_system_folder(folder) ? Status() : names.error();
    for (const std::string& name : *names) {
        if (!is_left_over(store, lock, name)) continue;
        const bool is_marker = area == Area::backups && hidden_by(name);
        store.report_cleanup_failure(is_marker ? remove_hidden_version(store, folder, name)
                                               : remove_leftover(store, lock, store.path(area, folder) / name));
    }
    return {};
}

Status sweep(const Store& store, const WriteLock& lock, Area area) {
    const Result<std::vector<std::string>> names = platform::list_if_there(store.disk, store.path(area));
    if (!names) return names.error();
    for (const std::string& name : *names) {
        if (is_left_over(store, lock, name)) {
            store.report_cleanup_failure(remove_leftover(store, lock, store.path(area, name)));
        } else if (!platform::is_temporary_name(name) && !store.is_bookkeeping(area, name)) {
            store.report_cleanup_failure(sweep_slot(store, lock, area, name));
        }
    }
    return {};
}

} // namespace

Result<WriteLock> lock_for_writing(const Store& store) {
    Result<WriteLock> lock = make_folders(store.folder, &store.disk).and_then([&] {
        return platform::lock_patiently(store.disk, store.folder);
    });
    if (!lock) return lock;
    // A save can do without this folder, as when its disk is unplugged.
    store.report_cleanup_failure(make_folders(store.path(Area::backups), &store.disk));
    for (const Area area : {Area::slots, Area::backups}) store.report_cleanup_failure(sweep(store, *lock, area));
    finish_moves(store);
    return lock;
}

} // namespace cairn::detail::slots
