#include "slots/loading/reading.hpp"

#include "slots/loading/loaded_version.hpp"
#include "slots/versions/catalog.hpp"
#include "slots/versions/rules.hpp"

#include <algorithm>
#include <set>

namespace cairn::detail::slots {
namespace {

/// A result, or `try_again` where a version has vanished under the reader.
template <class T>
using Attempt = std::optional<Result<T>>;
constexpr std::nullopt_t try_again = std::nullopt;

template <class Read>
auto with_retries(const Store& store, Read read) -> typename decltype(read())::value_type {
    for (int attempt = 0; attempt < most_attempts; ++attempt) {
        if (auto result = read()) return std::move(*result);
    }
    return keeps_changing(store);
}

template <class T>
bool has_vanished(const Result<T>& result) {
    return !result && result.error().code() == ErrorCode::not_found;
}

Error no_current_version(const Store& store, const Listing& slot) {
    if (!slot.has_folder) return store.no_such_slot({slot.id});
    return Error(ErrorCode::damaged, "the slot is damaged: only its backups are left")
        .with_file(store.path(Area::slots, slot.id).text());
}

SlotInfo unlisted_info(const std::string& id, const Error& error) {
    return {.id = {id}, .metadata = {.title = id}, .health = error};
}

SlotInfo inspect(const Store& store, const Listing& slot, std::size_t index) {
    const Version& version = slot.versions[index];
    const VersionFolder folder(store, slot.id, version);
    Result<Manifest> manifest = folder.read_manifest(store.disk, store.options.limits);
    const Status health = manifest ? folder.check_all(store.disk, manifest->files, Reread::marked) : manifest.error();
    SlotInfo info = info_of(slot.id, version, std::move(manifest).value_or(stand_in_manifest(slot.id, version)));
    info.health = health;
    return info;
}

/// Nothing if the slot has gone meanwhile.
std::optional<SlotInfo> inspect_front(const Store& store, Listing slot) {
    for (int attempt = 0; attempt < most_attempts; ++attempt) {
        if (!slot.exists()) return std::nullopt;
        SlotInfo info = inspect(store, slot, 0);
        if (!has_vanished(info.health)) {
            if (slot.has_current()) return info;
            info.health = no_current_version(store, slot);
            info.version.clear();
            return info;
        }
        Result<Listing> again = read_listing_to_load(store, slot.id);
        if (!again) return unlisted_info(slot.id, again.error());
        slot = std::move(*again);
    }
    return unlisted_info(slot.id, keeps_changing(store));
}

Result<Slot> load_candidate(const Store& store, const Candidate& candidate, const Progress& progress) {
    const Listing& listing = *candidate.slot;
    const Version& version = listing.versions[candidate.index];
    const VersionFolder folder(store, listing.id, version);
    Result<Manifest> manifest = folder.read_manifest(store.disk, store.options.limits);
    if (!manifest) return manifest.error();
    const Reread reread = store.options.check == SlotCheck::on_load ? Reread::all : Reread::marked;
    if (const Status intact = folder.check_all(store.disk, manifest->files, reread, progress); !intact)
        return intact.error();
    Slot slot = slot_of(store, listing.id, version, std::move(*manifest));
    slot.info.is_backup = listing.is_backup(candidate.index);
    return slot;
}

void report_fallback(const Store& store, const Listing& loaded, const std::vector<Error>& passed_over) {
    for (const Error& error : passed_over)
        store.notify(NoticeCode::backup_used, error.cause() + "; an earlier version was loaded instead", error.file());
    if (const std::optional<Error>& failure = loaded.backups_failure)
        store.notify(NoticeCode::guessed,
                     failure->cause() +
                         "; the slot was loaded without its backups, and an unfinished rename or removal may be missed",
                     failure->file());
}

/// Loads the first that isn't damaged, with a notice for each failure before it. There must be a candidate.
Attempt<Slot> load_first_intact(const Store& store, std::span<const Candidate> candidates, const Progress& progress) {
    std::vector<Error> passed_over;
    std::set<const Listing*> visited;
    for (const Candidate& candidate : candidates) {
        const Listing& listing = *candidate.slot;
        const bool is_first_of_slot = visited.insert(&listing).second;
        if (is_first_of_slot && !listing.has_current()) passed_over.push_back(no_current_version(store, listing));
        Result<Slot> slot = load_candidate(store, candidate, progress);
        if (has_vanished(slot)) return try_again;
        if (slot) report_fallback(store, listing, passed_over);
        if (slot || !is_damage(slot.error())) return slot;
        // The next best version may be one that can't be seen.
        if (listing.backups_failure)
            return slot.error().with_cause(slot.error().cause() + "; its backups can't be read");
        passed_over.push_back(slot.error());
    }
    return passed_over.front();
}

std::vector<Candidate> last_saved_first(const Store& store, std::span<const Listing> slots) {
    return continue_order(slots, [&](const Candidate& candidate) {
        const VersionFolder folder(store, candidate.slot->id, candidate.slot->versions[candidate.index]);
        const Result<Manifest> manifest = folder.read_manifest(store.disk, store.options.limits);
        // One that can't be read keeps its early place, where loading it shows why.
        return manifest && !manifest->is_time_monotonic;
    });
}

enum class Fallback : std::uint8_t { none, to_backups };

Result<Slot> load_slot(const Store& store, const SlotId& id, Fallback fallback, const Progress& progress) {
    return with_retries(store, [&]() -> Attempt<Slot> {
        const Result<Listing> listing = read_listing_to_load(store, id.folder);
        if (!listing) return listing.error();
        const bool has_candidate = fallback == Fallback::none ? listing->has_current() : !listing->versions.empty();
        if (!has_candidate) return store.no_such_slot(id);
        std::vector<Candidate> candidates{{&*listing, 0}};
        if (fallback == Fallback::to_backups) candidates = last_saved_first(store, std::span(&*listing, 1));
        // The current version comes before a rival too.
        std::ranges::stable_partition(candidates,
                                      [&](const Candidate& each) { return !listing->is_backup(each.index); });
        Attempt<Slot> slot = load_first_intact(store, candidates, progress);
        if (slot && *slot) report_rival(store, *listing, (*slot)->info.version);
        return slot;
    });
}

} // namespace

Result<std::vector<SlotInfo>> list(const Store& store) {
    const Result<Catalog> catalog = read_catalog(store);
    if (!catalog) return catalog.error();
    std::vector<SlotInfo> infos;
    for (const Unlisted& slot : catalog->unlisted) infos.push_back(unlisted_info(slot.id, slot.error));
    for (const Listing& slot : catalog->slots) {
        if (std::optional<SlotInfo> info = inspect_front(store, slot)) infos.push_back(std::move(*info));
    }
    std::ranges::sort(infos, std::greater(),
                      [](const SlotInfo& slot) { return std::tie(slot.metadata.saved_at, slot.id.folder); });
    return infos;
}

Result<std::vector<SlotInfo>> versions(const Store& store, const SlotId& id) {
    return with_retries(store, [&]() -> Attempt<std::vector<SlotInfo>> {
        const Result<Listing> slot = read_listing_to_load(store, id.folder);
        if (!slot) return slot.error();
        if (slot->backups_failure) return *slot->backups_failure;
        if (slot->versions.empty()) return store.no_such_slot(id);
        std::vector<SlotInfo> infos;
        for (std::size_t index = 0; index < slot->versions.size(); ++index) {
            SlotInfo info = inspect(store, *slot, index);
            info.is_backup = slot->is_backup(index);
            if (!has_vanished(info.health)) infos.push_back(std::move(info));
            if (infos.empty()) return try_again;
        }
        return infos;
    });
}

Result<Slot> load_current(const Store& store, const SlotId& id, const Progress& progress) {
    return load_slot(store, id, Fallback::none, progress);
}

Result<Slot> load_or_backup(const Store& store, const SlotId& id, const Progress& progress) {
    return load_slot(store, id, Fallback::to_backups, progress);
}

Result<Slot> load_version(const Store& store, const SlotInfo& version, const Progress& progress) {
    const Result<Listing> slot = read_listing_to_load(store, version.id.folder);
    if (!slot) return slot.error();
    return index_of(store, *slot, version).and_then([&](std::size_t index) {
        Result<Slot> loaded = load_candidate(store, {&*slot, index}, progress);
        if (loaded && index == 0) report_rival(store, *slot, version.version);
        return loaded;
    });
}

Result<Slot> load_newest(const Store& store, const Progress& progress) {
    return with_retries(store, [&]() -> Attempt<Slot> {
        const Result<Catalog> catalog = read_catalog(store);
        if (!catalog) return catalog.error();
        // Such a slot may hold the newest save.
        if (!catalog->unlisted.empty()) return catalog->unlisted.front().error;
        if (catalog->slots.empty())
            return Error(ErrorCode::not_found, "there are no saves").with_file(store.folder.text());
        return load_first_intact(store, last_saved_first(store, catalog->slots), progress);
    });
}

void report_rival(const Store& store, const Listing& slot, const std::string& loaded) {
    const Version* rival = rival_of(slot);
    if (rival == nullptr || rival->name.text == loaded) return;
    store.notify(NoticeCode::rival_version,
                 "was saved later than the version that was loaded, probably on another machine",
                 store.path(*rival).text());
}

Result<std::size_t> index_of(const Store& store, const Listing& slot, const SlotInfo& version) {
    for (std::size_t index = 0; index < slot.versions.size(); ++index) {
        if (slot.versions[index].name.text == version.version) return index;
    }
    if (slot.backups_failure) return *slot.backups_failure;
    if (version.version.empty() && !version.health) return version.health.error();
    if (slot.versions.empty() || version.version.empty()) return store.no_such_slot(version.id);
    return Error(ErrorCode::not_found, "the slot has no version " + core::quoted(version.version))
        .with_file(store.path(Area::slots, slot.id).text());
}

} // namespace cairn::detail::slots

namespace cairn {

Result<std::vector<SlotInfo>> SaveSlots::list() const { return detail::slots::list(store()); }

Result<std::vector<SlotInfo>> SaveSlots::versions(const SlotId& id) const {
    return detail::slots::versions(store(), id);
}

Result<Slot> SaveSlots::load(const SlotId& id, const Progress& progress) const {
    return detail::slots::load_current(store(), id, progress);
}

Result<Slot> SaveSlots::load(const SlotInfo& version, const Progress& progress) const {
    return detail::slots::load_version(store(), version, progress);
}

Result<Slot> SaveSlots::load_or_backup(const SlotId& id, const Progress& progress) const {
    return detail::slots::load_or_backup(store(), id, progress);
}

Result<Slot> SaveSlots::load_newest(const Progress& progress) const {
    return detail::slots::load_newest(store(), progress);
}

} // namespace cairn
