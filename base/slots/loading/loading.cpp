#include "slots/loading/reading.hpp"
#include "slots/slot_id.hpp"
#include "slots/versions/rules.hpp"

#include <algorithm>
#include <deque>

// Which version each of the loads of `SaveSlots` gives.
namespace cairn::detail::slots {

namespace {

struct Candidate {
    const History* slot = nullptr;
    std::size_t index = 0;

    /// Ties fall the same way on every machine.
    [[nodiscard]] auto rank() const {
        return std::tuple(slot->lineage().time_of(index), slot->version(index).name.number, slot->listing().id);
    }
};

/// The versions that may stand in for a slot's first, with that first. A slot that is gone has only its backups.
std::vector<Candidate> candidates_in(const History& history, const SlotId& id) {
    const Lineage& lineage = history.lineage();
    const bool is_whole_slot = !lineage.heads().empty() && id.rival.empty();
    std::vector<Candidate> candidates;
    for (const std::size_t index : is_whole_slot ? lineage.lines_of(lineage.heads()) : history.versions_for(id))
        candidates.push_back({&history, index});
    return candidates;
}

/// Loads the first of the versions that it is offered which isn't damaged, and belongs to the first one's playthrough.
class Loader {
public:
    Loader(const Store& store, const Progress& progress) : store_(store), progress_(progress) { begin_load(store); }

    /// For a first version whose manifest can't tell.
    void expect_playthrough(std::string playthrough) { playthrough_ = std::move(playthrough); }

    /// Gives the first damage if all are damaged.
    Attempt<Slot> load_first_intact(std::span<const Candidate> candidates) {
        for (const Candidate& candidate : candidates) {
            Result<Manifest> manifest = candidate.slot->manifest(candidate.index);
            if (manifest && !is_of_playthrough(*manifest)) continue;
            Result<Slot> slot =
                std::move(manifest).and_then([&](Manifest read) { return load(candidate, std::move(read)); });
            if (has_vanished(slot)) return try_again;
            if (slot || !is_damage(slot.error())) return slot;
            passed_over_.push_back(info_of(store_, *candidate.slot, candidate.index, slot.error()));
            if (candidate.slot->listing().backups_failure) {
                // The next best version may be one that can't be seen.
                return slot.error().with_cause(slot.error().cause() + "; its backups can't be read");
            }
        }
        // None was passed over if a manifest that failed a moment ago could be read after all.
        if (passed_over_.empty()) return try_again;
        return passed_over_.front().health.error();
    }

private:
    bool is_of_playthrough(const Manifest& manifest) {
        if (!playthrough_) playthrough_ = manifest.metadata.playthrough;
        return manifest.metadata.playthrough == *playthrough_;
    }

    Result<Slot> load(const Candidate& candidate, Manifest manifest) {
        const Reread reread = store_.options.check == SlotCheck::on_load ? Reread::all : Reread::marked;
        const Result<std::vector<FileName>> mended =
            candidate.slot->folder(candidate.index).check_all(store_.disk, manifest.files, reread, progress_);
        if (!mended) return mended.error();

        for (const SlotInfo& version : passed_over_) {
            const Error& error = version.health.error();
            store_.notify(NoticeCode::backup_used, error.cause() + "; an earlier version was loaded instead",
                          error.file());
        }
        for (const FileName& file : *mended) store_.report_mended(file);
        Slot slot = hand_out(store_, *candidate.slot, candidate.index, std::move(manifest));
        slot.passed_over = passed_over_;
        return slot;
    }

    const Store& store_;
    const Progress& progress_;
    std::optional<std::string> playthrough_;
    std::vector<SlotInfo> passed_over_;
};

enum class Fallback : std::uint8_t { none, to_backups };

Attempt<Slot> load_slot(const Store& store, const SlotId& id, Fallback fallback, const Progress& progress) {
    Loader loader(store, progress);
    const Result<History> history = read_history(store, id.folder);
    if (!history) return history.error();
    std::vector<Candidate> candidates = candidates_in(*history, id);
    if (fallback == Fallback::none) candidates.resize(history->listing().exists() && !candidates.empty() ? 1 : 0);
    if (candidates.empty()) return store.no_such_slot(id);
    return loader.load_first_intact(candidates);
}

Attempt<Slot> load_version(const Store& store, const SlotInfo& version, const Progress& progress) {
    Loader loader(store, progress);
    const Result<History> history = read_history(store, version.id.folder);
    if (!history) return history.error();
    const Result<std::size_t> index = index_of(store, *history, version);
    if (!index) return index.error();
    return loader.load_first_intact(std::array{Candidate{&*history, *index}});
}

std::uint64_t latest_time_in(const Listing& slot) {
    return std::ranges::max(slot.versions, {}, [](const Version& version) { return version.name.time; }).name.time;
}

/// The slot whose current version was saved last. It reads the manifests only of those that may be.
History find_last_saved(const Store& store, std::vector<Listing> slots) {
    std::ranges::sort(slots, std::greater(), latest_time_in);
    const auto rank_of = [](const History& slot) { return Candidate{&slot, slot.lineage().heads().front()}.rank(); };
    History last(store, slots.front());
    for (const Listing& slot : std::span(slots).subspan(1)) {
        if (last.is_stale() || latest_time_in(slot) < std::get<0>(rank_of(last))) break;
        History other(store, slot);
        if (other.is_stale() || rank_of(other) > rank_of(last)) last = std::move(other);
    }
    return last;
}

bool are_autosaves_of_one_playthrough(const SlotId& a, const SlotId& b) {
    return a.kind() == SlotId::Kind::automatic && b.kind() == SlotId::Kind::automatic &&
           playthrough_ending_of(a) == playthrough_ending_of(b);
}

Attempt<Slot> load_newest(const Store& store, const Progress& progress) {
    Loader loader(store, progress);
    const Result<Catalog> catalog = read_catalog(store);
    if (!catalog) return catalog.error();
    // Such a slot may hold the newest save.
    if (!catalog->unlisted.empty()) return catalog->unlisted.front().error;
    if (catalog->slots.empty()) return Error(ErrorCode::not_found, "there are no saves").with_file(store.folder.text());

    std::deque<History> histories{find_last_saved(store, catalog->slots)};
    const SlotId last{histories.front().listing().id};
    for (const Listing& slot : catalog->slots) {
        if (slot.id != last.folder && are_autosaves_of_one_playthrough({slot.id}, last))
            histories.emplace_back(store, slot);
    }
    if (std::ranges::any_of(histories, &History::is_stale)) return try_again;

    std::vector<Candidate> candidates;
    for (const History& history : histories)
        std::ranges::copy(candidates_in(history, {}), std::back_inserter(candidates));
    std::ranges::stable_sort(candidates, std::greater(), &Candidate::rank);
    // Without its manifest, a named slot may belong to any playthrough, whatever its backups say.
    const Candidate& first = candidates.front();
    if (last.kind() == SlotId::Kind::named && !first.slot->manifest(first.index)) loader.expect_playthrough({});
    return loader.load_first_intact(candidates);
}

} // namespace

} // namespace cairn::detail::slots

namespace cairn {

using detail::slots::Fallback;
using detail::slots::with_retries;

Result<Slot> SaveSlots::load(const SlotId& id, const Progress& progress) const {
    return with_retries(store(), [&] { return load_slot(store(), id, Fallback::none, progress); });
}

Result<Slot> SaveSlots::load(const SlotInfo& version, const Progress& progress) const {
    return with_retries(store(), [&] { return detail::slots::load_version(store(), version, progress); });
}

Result<Slot> SaveSlots::load_or_backup(const SlotId& id, const Progress& progress) const {
    return with_retries(store(), [&] { return load_slot(store(), id, Fallback::to_backups, progress); });
}

Result<Slot> SaveSlots::load_newest(const Progress& progress) const {
    return with_retries(store(), [&] { return detail::slots::load_newest(store(), progress); });
}

} // namespace cairn
