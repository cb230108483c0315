#include "slots/saving/spares.hpp"

#include "core/scope_exit.hpp"
#include "platform/files.hpp"
#include "slots/loading/loaded_version.hpp"
#include "slots/saving/chain.hpp"
#include "slots/saving/file_batch.hpp"
#include "slots/versions/catalog.hpp"
#include "slots/versions/memory.hpp"
#include "slots/versions/rules.hpp"
#include "slots/versions/work_name.hpp"

#include <algorithm>
#include <charconv>
#include <unordered_set>

namespace cairn::detail::slots {

namespace {

using Checksums = SlotMemory::Checksums;

Checksums checksums_of(const std::vector<ListedFile>& files) {
    Checksums checksums(files.size());
    std::ranges::transform(files, checksums.begin(), &ListedFile::fnv1a);
    return checksums;
}

/// Of every file in every version.
Result<std::unordered_set<std::uint64_t>> checksums_in_use(const Store& store) {
    const Result<Survey> found = survey(store);
    if (!found) return found.error();
    if (!found->failures.empty()) return found->failures.front();

    std::unordered_set<std::uint64_t> all;
    std::map<std::string, Checksums> known = store.memory->exchange_checksums({});
    std::map<std::string, Checksums> present;
    for (const Version& version : found->versions) {
        const std::string key = version.folder + '/' + version.name.text;
        if (auto entry = known.extract(key)) present.insert(std::move(entry));
        if (present.contains(key)) continue;
        const Result<Manifest> manifest =
            VersionFolder(store, version.folder, version).read_manifest(store.disk, store.options.limits);
        if (manifest) {
            present[key] = checksums_of(manifest->files);
        } else if (!is_damage(manifest.error()) && manifest.error().code() != ErrorCode::not_found) {
            return manifest.error();
        }
    }
    for (const auto& [version, checksums] : present) all.insert(checksums.begin(), checksums.end());
    store.memory->exchange_checksums(std::move(present));
    for (const std::shared_ptr<Chain>& chain : store.memory->chains()) {
        const Checksums checksums = checksums_of(chain->last_saved()->files());
        all.insert(checksums.begin(), checksums.end());
    }
    return all;
}

} // namespace

Status make_spares(const Store& store, const std::vector<ListedFile>& files,
                   const std::function<Status(const ListedFile&, ByteSink&)>& write) {
    FileSystem& disk = store.disk;
    const Result<std::vector<std::string>> present = platform::list_if_there(disk, store.spares());
    if (!present) return present.error();
    std::map<std::string, const ListedFile*> missing;
    for (const ListedFile& file : files) {
        std::string name = spare_name(file);
        if (!std::ranges::binary_search(*present, name)) missing.try_emplace(std::move(name), &file);
    }
    if (missing.empty()) return {};

    const FileName work = store.path(Area::backups, new_work_name());
    const core::ScopeExit clean_up([&] {
        if (!platform::remove_tree(disk, work)) store.memory->abandon(work.leaf());
    });
    Status made = make_folders(store.spares(), &disk).and_then([&] { return disk.make_folder(work); });
    FileBatch batch(disk);
    for (const auto& entry : missing) {
        const auto content = [&](ByteSink& sink) { return write(*entry.second, sink); };
        if (made) made = batch.write(work / entry.first, store.spares(), content);
    }
    if (made) made = batch.sync().and_then([&] { return disk.sync_folder(work); });
    for (const auto& [name, file] : missing) {
        // Windows doesn't rename a file that a scanner holds, but it makes a link to it.
        if (made && !disk.rename(work / name, store.spares() / name))
            made = disk.link_or_copy(work / name, store.spares() / name);
    }
    return made.and_then([&] { return disk.sync_folder(store.spares()); });
}

void remove_needless_spares(const Store& store) {
    const Result<std::vector<std::string>> names = platform::list_if_there(store.disk, store.spares());
    if (!names) return store.report_cleanup_failure(names.error());
    if (names->empty()) return;
    const Result<std::unordered_set<std::uint64_t>> in_use = checksums_in_use(store);
    if (!in_use) return store.report_cleanup_failure(in_use.error());
    for (const std::string& name : *names) {
        std::uint64_t checksum = 0;
        std::from_chars(name.data(), name.data() + name.size(), checksum, 16);
        if (!in_use->contains(checksum))
            store.report_cleanup_failure(platform::remove_tree(store.disk, store.spares() / name));
    }
}

} // namespace cairn::detail::slots
