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
        const Result<Checked> checked = folder.check(store.disk, file, Reread::marked, *marks);
        if (!checked) return checked.error();
        if (checked->stamp == file.stamp && checked->stamp != 0) continue;
        has_stamps = has_stamps && checked->stamp != 0;
        digest = core::hash(file.name + '/' + core::to_hex(checked->stamp) + '/', digest);
        changed.push_back(std::move(file));
    }
    if (changed.empty()) return {};
    const FileName receipt = folder.path() / ("checked-" + core::to_hex(digest, 16));
    if (store.disk.info(receipt).value_or({}).kind == FileInfo::Kind::file) return {};
    return folder.check_all(store.disk, changed, Reread::all).transform([&](const std::vector<FileName>& /*mended*/) {
        if (has_stamps) static_cast<void>(platform::make_empty_file(store.disk, receipt));
    });
}

Health health_of(const Status& checked) {
    if (checked) return Health::good;
    return is_damage(checked.error()) ? Health::damaged : Health::unknown;
}

/// `names` has those of the versions that the new one replaced.
void retire_all(const Store& store, const Listing& slot, const std::set<std::string>& names) {
    for (const Version& version : slot.versions) {
        // One that a rename couldn't move yet is held open, and waits for that.
        if (version.area == Area::slots && version.folder == slot.id && names.contains(version.name.text))
            store.report_cleanup_failure(Mover(store).move(version, {version.name, Area::backups, version.folder}));
    }
    for (const Version& version : slot.empty) {
        if (names.contains(version.name.text))
            store.report_cleanup_failure(remove_empty_version(store.disk, store.path(version)));
    }
}

/// `backups` are latest first.
void prune(const Store& store, const std::string& id, const std::vector<Version>& backups) {
    const auto health = [&](const Version& version) {
        return health_of(check_by_stamps(store, VersionFolder(store, id, version)));
    };
    for (const std::size_t index : backups_to_remove(backups, store.options.backups, health)) {
        if (!store.memory->is_pinned(id, backups[index].name.text))
            store.report_cleanup_failure(discard(store, backups[index]));
    }
}

} // namespace

void put_away_ancestors(const Store& store, const Version& saved) {
    const Result<History> slot = History::read(store, saved.folder);
    if (!slot) return store.report_cleanup_failure(slot.error());
    const std::optional<std::size_t> index = slot->lineage().find(saved.name.text);
    if (!index) return;
    if (const Result<Manifest> manifest = slot->manifest(*index); !manifest)
        return store.report_cleanup_failure(manifest.error());

    const std::vector<std::string> line = slot->lineage().names_in_line_of(*index);
    const std::set<std::string> ancestors(line.begin() + 1, line.end());
    retire_all(store, slot->listing(), ancestors);

    const Result<Listing> retired = read_listing(store, saved.folder);
    if (!retired) return store.report_cleanup_failure(retired.error());
    std::map<std::string, Version> places;
    for (const Version& version : retired->versions) places.try_emplace(version.name.text, version);
    std::vector<Version> backups;
    for (const std::string& name : std::span(line).subspan(1)) {
        if (const auto found = places.find(name); found != places.end()) backups.push_back(found->second);
    }
    prune(store, saved.folder, backups);
}

} // namespace cairn::detail::slots
