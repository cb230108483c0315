#include "slots/moving/relocation.hpp"

#include "core/scope_exit.hpp"
#include "platform/files.hpp"
#include "platform/temporary.hpp"
#include "slots/versions/memory.hpp"
#include "slots/versions/work_name.hpp"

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

Status prepare_place(const Store& store, const Version& version) {
    const FileName place = store.path(version);
    const Result<FileInfo> info = store.disk.info(place);
    if (!info) return info.error();
    const auto names = platform::list_if_there(store.disk, store.path(Area::backups, version.folder));
    if (!names) return names.error();
    if (info->kind != FileInfo::Kind::missing || is_hidden({version.area, version.name}, *names))
        return Error(ErrorCode::already_exists, "there already is such a version").with_file(place.text());
    return make_folders(place.parent(), &store.disk).and_then([&] { return sync_if_new(store, version); });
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

} // namespace

Status rename_version(const Store& store, const FileName& from, const Version& to) {
    const FileName place = store.path(to);
    return prepare_place(store, to)
        .and_then([&] { return platform::rename_patiently(store.disk, from, place, patience); })
        .and_then([&] { return store.disk.sync_folder(place.parent()).transform_error(platform::not_durable); });
}

Status copy_version(const Store& store, const FileName& from, const Version& to) {
    if (Status prepared = prepare_place(store, to); !prepared) return prepared;
    FileSystem& disk = store.disk;
    const FileName place = store.path(to);
    const FileName marker = store.path(Area::backups, to.folder) / new_marker_name({to.area, to.name});
    core::ScopeExit undo([&] {
        if (!remove_hidden_version(store, to.folder, marker.leaf())) store.memory->abandon(marker.leaf());
    });
    Status copied = make_folders(marker, &disk)
                        .and_then([&] { return copy_tree(disk, from, place); })
                        .and_then([&] { return disk.sync_folder(place.parent()); })
                        .and_then([&] { return disk.remove(marker); });
    if (!copied) return copied;
    undo.release();
    return disk.sync_folder(marker.parent()).transform_error(platform::not_durable);
}

Status remove_hidden_version(const Store& store, const std::string& folder, const std::string& marker) {
    const Hidden hidden = *hidden_by(marker);
    const FileName parent = store.path(hidden.area, folder);
    return platform::remove_tree(store.disk, parent / hidden.version.text)
        .and_then([&] { return platform::sync_if_there(store.disk, parent); })
        .and_then([&] { return platform::remove_tree(store.disk, store.path(Area::backups, folder) / marker); });
}

Status discard(const Store& store, const FileName& folder) {
    const FileName waste = folder.parent() / platform::temporary_name();
    const Status renamed = platform::rename_patiently(store.disk, folder, waste, patience);
    if (!renamed)
        return renamed.error().code() == ErrorCode::not_found ? Status() : renamed.error().with_file(folder.text());
    if (const Status synced = store.disk.sync_folder(folder.parent()); !synced) return synced;
    store.report_cleanup_failure(platform::remove_tree(store.disk, waste));
    return {};
}

} // namespace cairn::detail::slots
