#include "slots/moving/relocation.hpp"

#include "core/scope_exit.hpp"
#include "platform/files.hpp"
#include "platform/temporary.hpp"
#include "slots/versions/memory.hpp"
#include "slots/versions/rules.hpp"
#include "slots/versions/version_folder.hpp"

#include <algorithm>

namespace cairn::detail::slots {
namespace {

/// Long enough for a reader's look at a manifest. What is held for longer is copied, or left for the next change.
constexpr std::chrono::milliseconds patience{12};

/// A slot's folder without a version may be left from a change that made it, and then failed to sync it.
Status sync_if_new(const Store& store, const Version& version) {
    const Result<std::vector<std::string>> names = store.disk.list(store.path(version.area, version.folder));
    if (!names) return names.error();
    if (std::ranges::any_of(*names, [](const std::string& name) { return VersionName::parse(name).has_value(); }))
        return {};
    // A game may have no right to open the folder above its own.
    static_cast<void>(store.disk.sync_folder(store.folder.parent()));
    return store.disk.sync_folder(store.folder).and_then([&] {
        return store.disk.sync_folder(store.path(version.area));
    });
}

/// `depth` is 0 for the version's folder.
Status remove_unless_needed(FileSystem& disk, const FileName& name, int depth) {
    const Result<FileInfo> info = disk.info(name);
    if (!info) return info.error();
    if (info->kind == FileInfo::Kind::missing || depth > deepest_folder) return {};
    if (disk.link_target(name).value_or(std::nullopt)) return {};
    if (info->kind != FileInfo::Kind::folder) {
        const bool is_litter = is_system_file(name.leaf()) || (depth == 1 && name.leaf() != manifest_name);
        return is_litter ? disk.remove(name) : Status();
    }
    const Result<std::vector<std::string>> children = platform::list_if_there(disk, name);
    if (!children) return children.error();
    for (const std::string& child : *children) {
        if (Status removed = remove_unless_needed(disk, name / child, depth + 1); !removed) return removed;
    }
    return platform::list_if_there(disk, name).and_then([&](const std::vector<std::string>& left) {
        return left.empty() ? disk.remove(name) : Status();
    });
}

Status copy_tree(FileSystem& disk, const FileName& from, const FileName& to) {
    const Result<std::vector<std::string>> names = disk.list(from);
    if (!names) return names.error();
    if (Status made = disk.make_folder(to); !made) return made;
    for (const std::string& name : *names) {
        Status copied = disk.info(from / name).and_then([&](const FileInfo& info) {
            if (info.kind == FileInfo::Kind::file) return disk.link_or_copy(from / name, to / name);
            return info.kind == FileInfo::Kind::folder ? copy_tree(disk, from / name, to / name) : Status();
        });
        if (!copied) return copied;
    }
    return disk.sync_folder(to);
}

FileName new_marker(const Store& store, const Version& version) {
    return store.path(Area::backups, version.folder) / new_marker_name({version.area, version.name});
}

/// Calls `otherwise` if the folder can't be renamed, and nothing holds it open.
Status rename_and_remove(const Store& store, const FileName& folder, const std::function<Status()>& otherwise) {
    const FileName waste = folder.parent() / platform::temporary_name();
    if (const Status renamed = platform::rename_patiently(store.disk, folder, waste, patience); !renamed) {
        if (renamed.error().code() == ErrorCode::not_found) return {};
        return renamed.error().code() == ErrorCode::io ? otherwise() : renamed.error().with_file(folder.text());
    }
    if (Status synced = store.disk.sync_folder(folder.parent()); !synced) return synced;
    store.report_cleanup_failure(platform::remove_tree(store.disk, waste));
    return {};
}

Status hide_and_remove(const Store& store, const Version& version) {
    const FileName marker = new_marker(store, version);
    core::ScopeExit leave_to_next_change([&] { store.memory->abandon(marker.leaf()); });
    if (Status hidden = make_folders(marker, &store.disk); !hidden) return hidden;
    const Status removed = remove_hidden_version(store, version.folder, marker.leaf());
    if (removed) leave_to_next_change.release();
    store.report_cleanup_failure(removed);
    return {};
}

Status check_whole(const Store& store, const Version& version) {
    const VersionFolder folder(store, version.folder, version);
    Result<Manifest> manifest = folder.read_manifest(store.disk, store.options.limits);
    if (!manifest) return manifest.error();
    const Result<std::vector<FileName>> checked = folder.check_all(store.disk, manifest->files, Reread::all);
    return checked ? Status() : checked.error();
}

} // namespace

Result<bool> Mover::is_hidden(const Version& version) {
    if (!hidden_.contains(version.folder)) {
        const auto names = platform::list_if_there(store_.disk, store_.path(Area::backups, version.folder));
        if (!names) return names.error();
        hidden_[version.folder] = hidden_among(*names);
    }
    return std::ranges::count(hidden_[version.folder], Hidden{version.area, version.name}) != 0;
}

Status Mover::prepare_place(const Version& version) {
    const FileName place = store_.path(version);
    const Result<bool> is_taken = is_hidden(version).and_then(
        [&](bool is_copy_there) { return is_copy_there ? Result<bool>(true) : holds_files(store_.disk, place); });
    if (!is_taken) return is_taken.error();
    if (*is_taken) return Error(ErrorCode::already_exists, "there already is such a version").with_file(place.text());

    // Sync may have left its empty folders there.
    Status prepared = remove_empty_version(store_.disk, place);
    if (!prepared || prepared_folders_.contains(place.parent().text())) return prepared;
    return make_folders(place.parent(), &store_.disk)
        .and_then([&] { return sync_if_new(store_, version); })
        .transform([&] { prepared_folders_.insert(place.parent().text()); });
}

Status Mover::rename(const FileName& from, const Version& to) {
    const FileName place = store_.path(to);
    return prepare_place(to)
        .and_then([&] { return platform::rename_patiently(store_.disk, from, place, patience); })
        .and_then([&] { return store_.disk.sync_folder(place.parent()).transform_error(platform::not_durable); });
}

Status Mover::copy(const FileName& from, const Version& to) {
    if (Status prepared = prepare_place(to); !prepared) return prepared;
    FileSystem& disk = store_.disk;
    const FileName place = store_.path(to);
    const FileName marker = new_marker(store_, to);
    core::ScopeExit undo([&] {
        if (!remove_hidden_version(store_, to.folder, marker.leaf())) store_.memory->abandon(marker.leaf());
    });
    Status copied = make_folders(marker, &disk)
                        .and_then([&] { return copy_tree(disk.deferring_flushes(), from, place); })
                        .and_then([&] { return disk.sync_folder(place.parent()); })
                        .and_then([&] { return disk.remove(marker); });
    if (!copied) return copied;
    undo.release();
    return disk.sync_folder(marker.parent()).transform_error(platform::not_durable);
}

Status Mover::move_to_free_place(const Version& from, const Version& to) {
    const FileName folder = store_.path(from);
    return rename(folder, to).or_else([&](const Error& error) -> Status {
        // One that is held open couldn't be removed after a copy either.
        if (error.code() != ErrorCode::io) return error.with_file(folder.text());
        return copy(folder, to).and_then([&] { return discard(store_, from); });
    });
}

Status Mover::move(const Version& from, const Version& to) {
    Status moved = move_to_free_place(from, to);
    if (moved || moved.error().code() != ErrorCode::already_exists) return moved;
    // What a marker hides will be removed, even if it is whole.
    if (is_hidden(to).value_or(true)) return moved;
    const Status whole = check_whole(store_, to);
    if (whole) {
        // Whoever copied it may have stopped before its name, or the removal of its marker, was durable.
        return platform::sync_if_there(store_.disk, store_.path(to).parent())
            .and_then([&] { return platform::sync_if_there(store_.disk, store_.path(Area::backups, to.folder)); })
            .and_then([&] { return discard(store_, from); });
    }
    if (!is_damage(whole.error())) return whole;
    const Status cleared = discard(store_, to);
    hidden_.erase(to.folder); // That may have left a marker.
    return cleared.and_then([&] { return move_to_free_place(from, to); });
}

Status remove_hidden_version(const Store& store, const std::string& folder, const std::string& marker) {
    const Hidden hidden = *hidden_by(marker);
    const FileName parent = store.path(hidden.area, folder);
    return platform::remove_tree(store.disk, parent / hidden.version.text)
        .and_then([&] { return platform::sync_if_there(store.disk, parent); })
        .and_then([&] { return platform::remove_tree(store.disk, store.path(Area::backups, folder) / marker); });
}

Status remove_empty_version(FileSystem& disk, const FileName& folder) { return remove_unless_needed(disk, folder, 0); }

Status discard(const Store& store, const Version& version) {
    return rename_and_remove(store, store.path(version), [&] { return hide_and_remove(store, version); });
}

Status discard_at_any_cost(const Store& store, const Version& version) {
    return discard(store, version).or_else([&](const Error& error) -> Status {
        if (error.code() != ErrorCode::io) return error;
        const FileName folder = store.path(version);
        return platform::remove_tree(store.disk, folder).and_then([&] {
            return platform::sync_if_there(store.disk, folder.parent());
        });
    });
}

Status discard_work(const Store& store, const FileName& folder) {
    return rename_and_remove(store, folder, [&] { return platform::remove_tree(store.disk, folder); });
}

} // namespace cairn::detail::slots
