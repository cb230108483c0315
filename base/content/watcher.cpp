#include "content/watcher.hpp"

#include "core/byte_stream.hpp"
#include "core/scope_exit.hpp"

#include <algorithm>
#include <bit>

namespace cairn::content {
namespace {

/// A larger file takes longer to write than the clock of a disk takes to tick.
constexpr std::uint64_t largest_compared_file = 256 << 10;
constexpr std::uint64_t most_checks_between_close_looks = 64;
/// What a close look costs, in checks: so many, and one more for so many bytes or names.
constexpr std::size_t checks_for_a_close_look = 4;
constexpr std::uint64_t bytes_for_a_check = 4096;
constexpr std::size_t names_for_a_check = 4;

enum class Sight : std::uint8_t { same, changed, needs_close_look };

Sight glance_at(Probe& probe) {
    const FileInfo now = probe.holding.mount->root->info(probe.holding.stored_name).value_or({});
    if (now != std::exchange(probe.holding.info, now)) {
        probe.checks = 0;
        return Sight::changed;
    }
    ++probe.checks;
    const bool is_due =
        now.stamp == 0 || std::has_single_bit(probe.checks) || probe.checks % most_checks_between_close_looks == 0;
    return is_due ? Sight::needs_close_look : Sight::same;
}

std::size_t cost_of_hash(const Holding& file) {
    const std::uint64_t bytes = file.info.size <= largest_compared_file ? file.info.size : 0;
    return checks_for_a_close_look + static_cast<std::size_t>(bytes / bytes_for_a_check);
}

/// Nothing for a file that can't be read now, so that it is loaded again once it can. A large one is only opened.
std::optional<std::uint64_t> hash_of_file(const Holding& file) {
    if (file.info.kind != FileInfo::Kind::file) return std::nullopt;
    const Result<detail::Buffer> bytes = file.open().and_then([&](const std::unique_ptr<ByteSource>& source) {
        return core::read_at_most(*source, file.info.size <= largest_compared_file ? largest_compared_file : 0,
                                  nullptr);
    });
    return bytes ? std::optional(stream::mix(0, text_of(bytes->bytes()))) : std::nullopt;
}

/// An archive and a slot change only as a whole.
bool can_change(const Holding& holding) {
    return holding.mount->kind != Mount::Kind::archive && holding.mount->kind != Mount::Kind::slot;
}

std::set<std::string> folder_keys_of(const WatchState& watch, std::set<std::string> keys = {}) {
    for (const auto& [key, holdings] : watch.lookups) {
        for (std::string folder = parent_key(key); keys.insert(folder).second;) folder = parent_key(folder);
    }
    return keys;
}

std::uint64_t fingerprint_of(const Block& block) {
    return stream::Cell({Type::list, block.view().bytes()}).fingerprint();
}

void note_failure(const Error& error, const NoticeSink& notices) {
    if (notices)
        notices({NoticeCode::not_reloaded, error.cause() + "; the last good value stays", error.file(), error.line(),
                 error.path()});
}

} // namespace

void WatchState::looked_up(const std::string& key, std::span<const Holding> holdings) {
    lookups[key].assign(holdings.begin(), holdings.end());
}

void WatchState::will_read(const Holding& file) {
    if (!can_change(file)) return;
    Probe& probe = files.emplace_back(Probe{file});
    probe.holding.info = file.mount->root->info(file.stored_name).value_or({});
    probe.hash = hash_of_file(probe.holding);
}

void Watcher::add(const std::shared_ptr<WatchState>& watch) {
    // The game's own first load tells of what is wrong now.
    LoadOptions quiet = watch->options;
    quiet.notices = {};
    const Result<std::shared_ptr<const Resolution>> first = resolve(*watch, quiet);
    if (first) watch->fingerprint = fingerprint_of((*first)->block());
    watches_.push_back(watch);
}

void Watcher::poll() {
    if (std::exchange(is_polling_, true)) return;
    const core::ScopeExit done([&] { is_polling_ = false; });
    follow_index();
    // A poll finishes one round at most, so that a few watches cost no more than looking at them.
    const auto is_round_over = [&] {
        return next_root_ == library_.directories.size() && next_folder_ == folders_.end() &&
               next_watch_ >= watches_.size();
    };
    if (next_root_ == 0 || is_round_over()) start_round();
    if (watches_.empty()) return;
    std::size_t checks = 0;
    do {
        checks += take_step();
        follow_index();
    } while (checks < library_.options.checks_per_poll && !is_round_over());
}

void Watcher::start_round() {
    const std::size_t ended =
        std::erase_if(watches_, [](const std::weak_ptr<WatchState>& watch) { return watch.expired(); });
    if (std::exchange(are_folders_stale_, false) || ended != 0) {
        std::set<std::string> keys;
        for (const std::weak_ptr<WatchState>& watch : watches_) keys = folder_keys_of(*watch.lock(), std::move(keys));
        std::map<FolderId, Probe> earlier = std::exchange(folders_, {});
        for (const std::string& key : keys) {
            for (Holding& folder : library_.index.find_all(key)) {
                if (folder.info.kind != FileInfo::Kind::folder || !can_change(folder)) continue;
                const FolderId id{key, folder.rank, folder.stored_name};
                const auto known = earlier.find(id);
                const bool is_known = known != earlier.end() && known->second.holding.mount == folder.mount;
                folders_.emplace(id, is_known ? std::move(known->second) : Probe{std::move(folder)});
            }
        }
    }
    next_root_ = 0;
    next_folder_ = folders_.begin();
    next_watch_ = 0;
}

std::size_t Watcher::take_step() {
    if (next_root_ < library_.directories.size()) return check_root(next_root_++);
    if (next_folder_ != folders_.end()) {
        auto& [id, probe] = *next_folder_++;
        return check_folder(std::get<0>(id), probe);
    }
    const std::shared_ptr<WatchState> watch = watches_[next_watch_++].lock();
    return watch ? check_files(*watch) : 0;
}

std::size_t Watcher::check_root(std::size_t rank) {
    if (!library_.needs_reopening(rank)) return 1;
    if (const Status reopened = library_.reopen(rank); !reopened)
        note_failure(reopened.error(), library_.options.notices);
    return library_.options.checks_per_poll / 2;
}

std::size_t Watcher::check_folder(const std::string& key, Probe& probe) {
    const Sight sight = glance_at(probe);
    if (sight == Sight::same) return 1;
    const Result<std::size_t> listed = library_.index.refresh(key, probe.holding);
    if (!listed && sight == Sight::changed) note_failure(listed.error(), library_.options.notices);
    return checks_for_a_close_look + listed.value_or(0) / names_for_a_check;
}

std::size_t Watcher::check_files(WatchState& watch) {
    std::size_t checks = watch.files.size();
    bool has_changed = false;
    for (Probe& probe : watch.files) {
        const Sight sight = glance_at(probe);
        if (sight == Sight::needs_close_look) checks += cost_of_hash(probe.holding);
        has_changed =
            sight == Sight::changed || (sight == Sight::needs_close_look && hash_of_file(probe.holding) != probe.hash);
        if (has_changed) break;
    }
    if (has_changed) {
        refresh_folders_of(watch);
        reload(watch);
    }
    return checks;
}

// The file may have gone, or be one of several that were saved together.
void Watcher::refresh_folders_of(const WatchState& watch) {
    const std::set<std::string> keys = folder_keys_of(watch);
    for (auto& [id, probe] : folders_) {
        if (keys.contains(std::get<0>(id))) check_folder(std::get<0>(id), probe);
    }
}

void Watcher::follow_index() {
    if (std::exchange(seen_generation_, library_.index.generation()) == library_.index.generation()) return;
    are_folders_stale_ = true;
    const auto is_same = [](const Holding& a, const Holding& b) {
        return a.is_same_place(b) && a.info.kind == b.info.kind;
    };
    const auto is_as_it_was = [&](const auto& lookup) {
        return std::ranges::equal(library_.index.find_all(lookup.first), lookup.second, is_same);
    };
    // A callback may add watches.
    for (const std::weak_ptr<WatchState>& each : std::vector(watches_)) {
        const std::shared_ptr<WatchState> watch = each.lock();
        if (watch && !std::ranges::all_of(watch->lookups, is_as_it_was)) reload(*watch);
    }
}

Result<std::shared_ptr<const Resolution>> Watcher::resolve(WatchState& watch, const LoadOptions& options) {
    watch.lookups.clear();
    watch.files.clear();
    are_folders_stale_ = true;
    return Resolution::make(library_, watch.name, rules_of_type(watch.type, options), options, &watch);
}

void Watcher::reload(WatchState& watch) {
    const Status reloaded = resolve(watch, watch.options).and_then([&](const std::shared_ptr<const Resolution>& now) {
        const std::uint64_t fingerprint = fingerprint_of(now->block());
        if (fingerprint == watch.fingerprint) return Status();
        const auto decode = [&](const detail::RootReader& reader) { return now->decode(reader, watch.options); };
        return watch.deliver(decode).transform([&] { watch.fingerprint = fingerprint; });
    });
    const std::string earlier = std::exchange(watch.failure, reloaded ? "" : reloaded.error().message());
    if (!reloaded && watch.failure != earlier) note_failure(reloaded.error(), watch.options.notices);
}

} // namespace cairn::content
