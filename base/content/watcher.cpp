#include "content/watcher.hpp"

#include "core/error.hpp"
#include "core/scope_exit.hpp"

#include <algorithm>

namespace cairn::content {
namespace {

/// Some editors save by removing the file and writing it anew.
constexpr std::uint64_t polls_of_grace = 10;

/// Adds to `keys` the folders above each name that the watch looked up.
std::set<std::string> folder_keys_of(const WatchState& watch, std::set<std::string> keys = {}) {
    for (const auto& [key, holdings] : watch.lookups) {
        for (std::string folder = folder_of(key); !keys.contains(folder); folder = folder_of(folder))
            keys.insert(folder);
    }
    return keys;
}

std::uint64_t fingerprint_of(const Block& block) {
    return stream::Cell({Type::list, block.view().bytes()}).fingerprint();
}

/// Gives a notice for a failure, unless it is the same as the last one.
void note_outcome(const Status& outcome, std::string& last_failure, const NoticeSink& notices) {
    const std::string earlier = std::exchange(last_failure, outcome ? "" : outcome.error().message());
    if (outcome || last_failure == earlier) return;
    const Error& error = outcome.error();
    core::notify(notices, {NoticeCode::not_reloaded, error.cause() + "; the last good value stays", error.file(),
                           error.line(), error.path()});
}

} // namespace

void WatchState::looked_up(const std::string& key, std::span<const Holding> holdings) {
    lookups[key].assign(holdings.begin(), holdings.end());
}

void WatchState::will_read(const Holding& file) {
    if (file.can_change()) files.push_back(probe_file(file));
}

void Watcher::add(const std::shared_ptr<WatchState>& watch) {
    // The game's own first load tells of what is wrong now.
    LoadOptions quiet = watch->options;
    quiet.notices = ignore_notices;
    const Result<std::shared_ptr<const Resolution>> first = resolve(*watch, quiet);
    if (first) watch->fingerprint = fingerprint_of((*first)->block());
    watches_.push_back(watch);
}

void Watcher::poll() {
    if (watches_.empty() || is_polling_) return;
    is_polling_ = true;
    const core::ScopeExit done([&] { is_polling_ = false; });
    ++polls_;
    follow_index();
    // Each has its share, so that many folders don't delay an edit, nor many files a new patch.
    const std::size_t budget = library_->options.checks_per_poll;
    const std::size_t used = check_directories(budget / 2);
    check_watches(budget - std::min(used, budget / 2));
    prober_.end_poll(budget);
}

std::size_t Watcher::check_watches(std::size_t budget) {
    if (next_watch_ >= watches_.size()) {
        next_watch_ = 0;
        const std::size_t ended =
            std::erase_if(watches_, [](const std::weak_ptr<WatchState>& watch) { return watch.expired(); });
        if (ended != 0) are_folders_stale_ = true;
    }
    std::size_t checks = 0;
    while (next_watch_ < watches_.size() && (checks == 0 || checks < budget)) {
        const std::shared_ptr<WatchState> watch = watches_[next_watch_].lock();
        ++next_watch_;
        if (watch) checks += check_files(*watch);
        follow_index();
    }
    return checks;
}

std::size_t Watcher::check_directories(std::size_t budget) {
    const std::size_t roots = library_->rank_count();
    const auto is_round_over = [&] { return next_root_ == roots && next_folder_ == folders_.end(); };
    if (next_root_ == 0 || is_round_over()) {
        if (are_folders_stale_) choose_folders();
        next_root_ = 0;
        next_folder_ = folders_.begin();
    }
    std::size_t checks = 0;
    while (!is_round_over() && (checks == 0 || checks < budget)) {
        if (next_root_ < roots) {
            checks += check_root(next_root_++);
        } else {
            auto& [id, probe] = *next_folder_++;
            checks += check_folder(std::get<0>(id), probe);
        }
        follow_index();
    }
    return checks;
}

void Watcher::choose_folders() {
    late_folders_.merge(library_->index->take_new_folders());
    std::set<std::string> keys;
    for (const std::weak_ptr<WatchState>& each : watches_) {
        if (const std::shared_ptr<WatchState> watch = each.lock()) keys = folder_keys_of(*watch, std::move(keys));
    }
    keys.insert(late_folders_.begin(), late_folders_.end());

    std::map<FolderId, Probe> chosen;
    for (const std::string& key : keys) {
        for (const Holding& folder : library_->index->find_all(key)) {
            if (folder.info.kind != FileInfo::Kind::folder || !folder.can_change()) continue;
            const FolderId id{key, folder.rank, folder.stored_name};
            const auto known = folders_.find(id);
            const bool is_known = known != folders_.end() && known->second.holding.mount == folder.mount;
            chosen.emplace(id, is_known ? known->second : Probe{folder});
        }
    }
    folders_ = std::move(chosen);
    are_folders_stale_ = false;
}

std::size_t Watcher::check_root(std::size_t rank) {
    if (library_->needs_reopening(rank))
        note_outcome(library_->reopen(rank), root_failures_[rank], library_->options.notices);
    return library_->has_directory(rank) ? 1 : 0;
}

std::size_t Watcher::check_folder(const std::string& key, Probe& probe) {
    if (!prober_.needs_listing(probe)) return 1;
    const Result<std::size_t> names = library_->index->refresh(key, probe.holding);
    if (!names) note_outcome(names.error(), root_failures_[probe.holding.rank], library_->options.notices);
    return prober_.note_listing(probe, names.value_or(0));
}

std::size_t Watcher::check_files(WatchState& watch) {
    std::size_t checks = 0;
    bool has_changed = watch.end_of_grace && polls_ >= *watch.end_of_grace;
    for (Probe& probe : watch.files) {
        if (has_changed) break;
        const Prober::FileCheck check = prober_.check_file(probe);
        checks += check.cost;
        has_changed = check.has_changed;
    }
    if (has_changed) {
        refresh_folders_of(watch);
        reload(watch);
    }
    return checks;
}

// The file may have gone, or be one of several that were saved together.
void Watcher::refresh_folders_of(const WatchState& watch) {
    for (const std::string& key : folder_keys_of(watch)) {
        auto folder = folders_.lower_bound({key, 0, {}});
        for (; folder != folders_.end() && std::get<0>(folder->first) == key; ++folder)
            check_folder(key, folder->second);
    }
}

void Watcher::follow_index() {
    const std::uint64_t generation = library_->index->generation();
    if (generation == seen_generation_) return;
    const std::shared_ptr<const ManifestTable> manifests = library_->manifests();
    are_folders_stale_ = true;
    const auto is_same = [](const Holding& a, const Holding& b) {
        return a.is_same_place(b) && a.info.kind == b.info.kind;
    };
    const auto is_as_it_was = [&](const auto& lookup) {
        return std::ranges::equal(library_->index->find_all(lookup.first), lookup.second, is_same);
    };
    // A callback may add watches.
    for (const std::weak_ptr<WatchState>& each : std::vector(watches_)) {
        const std::shared_ptr<WatchState> watch = each.lock();
        if (!watch) continue;
        const bool may_have_other_addons = watch->depends_on_addons && manifests != seen_manifests_;
        if (may_have_other_addons || !std::ranges::all_of(watch->lookups, is_as_it_was)) reload(*watch);
    }
    // Only now, as a callback may throw.
    seen_generation_ = generation;
    seen_manifests_ = manifests;
}

Result<std::shared_ptr<const Resolution>> Watcher::resolve(WatchState& watch, const LoadOptions& options) {
    watch.lookups.clear();
    watch.files.clear();
    watch.depends_on_addons = false;
    are_folders_stale_ = true;
    return Resolution::make(*library_, watch.name, rules_of_type(*watch.type, options), options, {.observer = &watch});
}

bool Watcher::has_lost_a_file(const WatchState& watch) const {
    return std::ranges::any_of(watch.lookups, [&](const auto& lookup) {
        const std::vector<Holding> now = library_->index->find_all(lookup.first);
        const auto is_gone = [&](const Holding& earlier) {
            return std::ranges::count(now, earlier.rank, &Holding::rank) == 0;
        };
        return std::ranges::any_of(lookup.second, is_gone);
    });
}

void Watcher::reload(WatchState& watch) {
    if (has_lost_a_file(watch)) {
        if (!watch.end_of_grace) watch.end_of_grace = polls_ + polls_of_grace;
        if (polls_ < *watch.end_of_grace) return;
    }
    watch.end_of_grace.reset();
    const Status reloaded = resolve(watch, watch.options).and_then([&](const std::shared_ptr<const Resolution>& now) {
        const std::uint64_t fingerprint = fingerprint_of(now->block());
        if (fingerprint == watch.fingerprint) return Status();
        const auto decode = [&](const detail::RootReader& reader) {
            return now->decode(*watch.type, reader, watch.options);
        };
        return watch.deliver(decode).transform([&] { watch.fingerprint = fingerprint; });
    });
    note_outcome(reloaded, watch.failure, watch.options.notices);
}

} // namespace cairn::content
