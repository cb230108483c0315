#include "slots/moving/moves.hpp"

#include "platform/files.hpp"
#include "platform/temporary.hpp"
#include "slots/moving/relocation.hpp"
#include "slots/versions/rules.hpp"
#include "slots/versions/version_folder.hpp"
#include "slots/versions/work_name.hpp"

#include <algorithm>
#include <set>

namespace cairn::detail::slots {
namespace {

/// Those of an earlier try at replacing the manifest.
Status remove_temporaries(FileSystem& disk, const FileName& folder) {
    const Result<std::vector<std::string>> names = disk.list(folder);
    if (!names) return names.error();
    for (const std::string& name : *names) {
        if (!platform::is_temporary_name(name)) continue;
        if (Status removed = platform::remove_tree(disk, folder / name); !removed) return removed;
    }
    return {};
}

Status set_title(const Store& store, const Version& version, const std::string& title) {
    store.report_cleanup_failure(remove_temporaries(store.disk, store.path(version)));
    Result<Manifest> manifest =
        VersionFolder(store, version.folder, version).read_manifest(store.disk, store.options.limits);
    if (!manifest) return is_damage(manifest.error()) ? Status() : manifest.error();
    if (manifest->metadata.title == title) return {};
    manifest->metadata.title = title;
    const auto write = [&](ByteSink& sink) { return write_manifest(*manifest, sink, store.options); };
    return replace_file(store.path(version) / manifest_name, write, &store.disk);
}

/// Whether the version is in this area, and whole. An unfinished copy must stay under its marker.
Result<bool> is_there(const Store& store, Mover& mover, const Version& version) {
    const Result<FileInfo> info = store.disk.info(store.path(version));
    if (!info) return info.error();
    if (info->kind == FileInfo::Kind::missing) return false;
    return mover.is_hidden(version).transform(std::logical_not());
}

Status carry_out(const Store& store, Mover& mover, const Version& version, const Destination& destination) {
    if (destination.owner.empty()) return discard_at_any_cost(store, version);
    // The title goes first, as the journal says nothing about a version that has left its folder.
    const Status titled = destination.title ? set_title(store, version, *destination.title) : Status();
    if (!titled || destination.owner == version.folder) return titled;
    return mover.move(version, {version.name, version.area, destination.owner});
}

/// False if it must wait until the journal says nothing more about the place that it goes to.
Result<bool> finish_move(const Store& store, Mover& mover, const Origin& origin, const Moves& journal) {
    const Destination& destination = journal.at(origin);
    for (const Area area : {Area::backups, Area::slots}) {
        const Version version{*VersionName::parse(origin.version), area, origin.folder};
        const Result<bool> is_due = is_there(store, mover, version);
        if (!is_due) return is_due.error();
        if (!*is_due) continue;
        if (destination.owner != origin.folder && journal.contains({destination.owner, origin.version})) return false;
        if (const Status done = carry_out(store, mover, version, destination); !done) return done.error();
    }
    return true;
}

/// A version may have left its folder in an earlier try, whose sync failed. The journal must outlast that.
Status sync_folders_of(const Store& store, const Moves& moves) {
    std::set<std::string> folders;
    for (const auto& [origin, destination] : moves) {
        folders.insert(origin.folder);
        if (!destination.owner.empty()) folders.insert(destination.owner);
    }
    Status synced;
    for (const Area area : {Area::slots, Area::backups}) {
        for (const std::string& folder : folders)
            synced = synced.and_then([&] { return platform::sync_if_there(store.disk, store.path(area, folder)); });
        synced = synced.and_then([&] { return platform::sync_if_there(store.disk, store.path(area)); });
    }
    return synced;
}

} // namespace

void finish_moves(const Store& store) {
    const Result<Moves> moves = read_moves_strictly(store);
    if (!moves && is_damage(moves.error())) {
        store.notify(NoticeCode::not_tidied, "is damaged, so a slot that was renamed or removed may be back as it was",
                     moves.error().file());
        store.report_cleanup_failure(write_moves(store, {}));
        return;
    }
    if (!moves) {
        store.report_cleanup_failure(moves.error());
        return;
    }
    Moves unfinished;
    std::set<std::string> folders;
    bool is_any_waiting = false;
    Mover mover(store);
    for (const auto& [origin, destination] : *moves) {
        const Result<bool> is_finished = finish_move(store, mover, origin, *moves);
        if (!is_finished) store.report_cleanup_failure(is_finished.error());
        if (is_finished && !*is_finished) is_any_waiting = true;
        if (!is_finished.value_or(false)) unfinished.emplace(origin, destination);
        folders.insert(origin.folder);
    }
    if (unfinished == *moves) return;
    for (const std::string& folder : folders) remove_vacant_folders(store, folder);
    const Status written = sync_folders_of(store, *moves).and_then([&] { return write_moves(store, unfinished); });
    store.report_cleanup_failure(written);
    if (written && is_any_waiting) finish_moves(store);
}

void remove_vacant_folders(const Store& store, const std::string& folder) {
    const auto is_in_use = [](const std::string& name) { return VersionName::parse(name) || start_of_work(name); };
    for (const Area area : {Area::slots, Area::backups}) {
        const FileName path = store.path(area, folder);
        const Result<std::vector<std::string>> names = store.disk.list(path);
        if (names && std::ranges::none_of(*names, is_in_use))
            store.report_cleanup_failure(platform::remove_tree(store.disk, path));
    }
}

} // namespace cairn::detail::slots
