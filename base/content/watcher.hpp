#pragma once

#include "content/resolution.hpp"

namespace cairn::content {

/// What was last seen of a file or a folder.
///
/// A stamp may miss a change: a second write in the same tick of the disk's clock, or a new file in a FAT folder. So a
/// probe also takes a close look, at once after a change and then ever more rarely.
struct Probe {
    Holding holding;
    /// Since the info last changed.
    std::uint64_t checks = 0;
    /// Of a small file's bytes.
    std::optional<std::uint64_t> hash{};
};

/// One watched name, and all that its last load depended on.
struct WatchState final : LoadObserver {
    void looked_up(const std::string& key, std::span<const Holding> holdings) override;
    void will_read(const Holding& file) override;

    std::string name;
    detail::GetTypeInfo type = nullptr;
    LoadOptions options;
    std::function<Status(const Content::Decode&)> deliver;

    std::map<std::string, std::vector<Holding>> lookups;
    std::vector<Probe> files;
    /// Of the last data that was good.
    std::optional<std::uint64_t> fingerprint;
    /// The message of the last load's error, if it had one.
    std::string failure;
};

/// Goes round the roots, the watched folders and the watches, a few in each poll. It borrows the library.
class Watcher {
public:
    explicit Watcher(Library& library) : library_(library) {}

    void add(const std::shared_ptr<WatchState>& watch);
    void poll();

private:
    /// A folder's key, its root's rank and its stored name.
    using FolderId = std::tuple<std::string, std::size_t, std::string>;

    void start_round();
    /// These return about how many looks at the disk they took.
    std::size_t take_step();
    std::size_t check_root(std::size_t rank);
    std::size_t check_folder(const std::string& key, Probe& probe);
    std::size_t check_files(WatchState& watch);

    void refresh_folders_of(const WatchState& watch);
    void follow_index();
    Result<std::shared_ptr<const Resolution>> resolve(WatchState& watch, const LoadOptions& options);
    void reload(WatchState& watch);

    Library& library_;
    std::vector<std::weak_ptr<WatchState>> watches_;
    std::map<FolderId, Probe> folders_;
    /// Whether `folders_` may not fit the watches and the index.
    bool are_folders_stale_ = false;
    std::uint64_t seen_generation_ = 0;
    bool is_polling_ = false;

    std::size_t next_root_ = 0;
    std::map<FolderId, Probe>::iterator next_folder_ = folders_.end();
    std::size_t next_watch_ = 0;
};

} // namespace cairn::content
