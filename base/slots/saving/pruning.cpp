#include "slots/saving/steps.hpp"

#include "platform/files.hpp"
#include "slots/moving/relocation.hpp"
#include "slots/versions/catalog.hpp"
#include "slots/versions/memory.hpp"
#include "slots/versions/rules.hpp"
#include "slots/versions/version_folder.hpp"

namespace cairn::detail::slots {
namespace {

/// Reads only the files that are marked, or whose stamps changed since they were written. If the latter are good, as
/// after the folder was copied, it leaves an empty file that is named after all the stamps, so that it reads them once.
Status check_by_stamps(const Store& store, const VersionFolder& folder) {
    Result<Manifest> manifest = folder.read_manifest(store.disk, store.options.limits);
    if (!manifest) return manifest.error();
    const Result<DamageMarks::Set> marks = folder.marks().read(store.disk);
    if (!marks) return marks.error();

    std::vector<ListedFile> changed;
    std::uint64_t digest = core::hash_start;
    bool has_stamps = true;
    for (ListedFile& file : manifest->files) {
        const Result<std::uint64_t> stamp = folder.check(store.disk, file, Reread::marked, *marks);
        if (!stamp) return stamp.error();
        if (*stamp == file.stamp && *stamp != 0) continue;
        has_stamps = has_stamps && *stamp != 0;
        digest = core::hash(file.name + '/' + core::to_hex(*stamp) + '/', digest);
        changed.push_back(std::move(file));
    }
    if (changed.empty()) return {};
    const FileName receipt = folder.path() / ("checked-" + core::to_hex(digest, 16));
    if (store.disk.info(receipt).value_or({}).kind == FileInfo::Kind::file) return {};
    Status intact = folder.check_all(store.disk, changed, Reread::all);
    if (intact && has_stamps) static_cast<void>(platform::make_empty_file(store.disk, receipt));
    return intact;
}

Health health_of(const Status& checked) {
    if (checked) return Health::good;
    return is_damage(checked.error()) ? Health::damaged : Health::unknown;
}

Status move_to_backups(const Store& store, const Version& version, const Version& backup) {
    const FileName from = store.path(version);
    return rename_version(store, from, backup).or_else([&](const Error& error) -> Status {
        // It may be on another disk. One that is held open couldn't be removed after a copy either.
        if (error.code() != ErrorCode::io) return error.with_file(from.text());
        return copy_version(store, from, backup).and_then([&] { return discard(store, from); });
    });
}

/// For a version that is among the backups already, as when cloud sync brings it back. A good copy stays.
Status retire_again(const Store& store, const Version& version, const Version& backup) {
    const VersionFolder folder(store, backup.folder, backup);
    Result<Manifest> manifest = folder.read_manifest(store.disk, store.options.limits);
    const Status checked = manifest ? folder.check_all(store.disk, manifest->files, Reread::all) : manifest.error();
    if (checked) return discard(store, store.path(version));
    if (!is_damage(checked.error())) return checked;
    return discard(store, store.path(backup)).and_then([&] { return move_to_backups(store, version, backup); });
}

Status retire(const Store& store, const Version& version) {
    const Version backup{version.name, Area::backups, version.folder};
    return move_to_backups(store, version, backup).or_else([&](const Error& error) {
        return error.code() == ErrorCode::already_exists ? retire_again(store, version, backup) : error;
    });
}

void prune(const Store& store, const Listing& slot) {
    const auto backups = std::span(slot.versions).subspan(1);
    const auto health = [&](const Version& version) {
        return health_of(check_by_stamps(store, VersionFolder(store, slot.id, version)));
    };
    for (const std::size_t index : backups_to_remove(backups, store.options.backups, health)) {
        if (!store.memory->is_pinned(slot.id, backups[index].name.text))
            store.report_cleanup_failure(discard(store, store.path(backups[index])));
    }
}

} // namespace

void put_away_earlier_versions(const Store& store, const std::string& id) {
    const auto with_listing = [&](const auto& work) {
        store.report_cleanup_failure(read_listing(store, id).transform([&](const Listing& slot) {
            if (slot.has_current()) work(slot);
        }));
    };
    with_listing([&](const Listing& slot) {
        for (const Version& version : std::span(slot.versions).subspan(1)) {
            // One that a rename couldn't move yet is held open, and waits for that.
            if (version.area == Area::slots && version.folder == id)
                store.report_cleanup_failure(retire(store, version));
        }
    });
    with_listing([&](const Listing& slot) { prune(store, slot); });
}

} // namespace cairn::detail::slots
