#pragma once

#include "content/probe.hpp"
#include "content/resolution.hpp"

namespace cairn::content {

/// One watched name, and all that its last load depended on.
struct WatchState final : LoadObserver {
    void looked_up(const std::string& key, std::span<const Holding> holdings) override;
    void will_read(const Holding& file) override;
    void asked_for_addon() override { depends_on_addons = true; }

    std::string name;
    detail::LoadedType* type = nullptr;
    LoadOptions options;
    std::function<Status(const Content::Decode&)> deliver;

    std::map<std::string, std::vector<Holding>> lookups;
    std::vector<Probe> files;
    bool depends_on_addons = false;
    /// Of the last data that was good.
    std::optional<std::uint64_t> fingerprint;
    /// The message of the last load's error, if it had one.
    std::string failure;
    /// The number of the first poll at which a file that has vanished counts as removed.
    std::optional<std::uint64_t> end_of_grace;
};

/// Each poll checks a few of the watches in turn, and a few of the roots and the watched folders in turn.
class Watcher {
public:
    explicit Watcher(std::shared_ptr<Library> library) : library_(std::move(library)) {}

    void add(const std::shared_ptr<WatchState>& watch);
    void poll();

private:
    /// A folder's key, its root's rank and its stored name.
    using FolderId = std::tuple<std::string, std::size_t, std::string>;

    // These return their cost in checks. The first two stop at the end of a round.
    std::size_t check_watches(std::size_t budget);
    std::size_t check_directories(std::size_t budget);
    std::size_t check_root(std::size_t rank);
    std::size_t check_folder(const std::string& key, Probe& probe);
    std::size_t check_files(WatchState& watch);

    void choose_folders();
    void refresh_folders_of(const WatchState& watch);
    void follow_index();
    Result<std::shared_ptr<const Resolution>> resolve(WatchState& watch, const LoadOptions& options);
    void reload(WatchState& watch);
    [[nodiscard]] bool has_lost_a_file(const WatchState& watch) const;

    std::shared_ptr<Library> library_;
    Prober prober_;
    std::vector<std::weak_ptr<WatchState>> watches_;
    std::map<FolderId, Probe> folders_;
    /// Those that turned up while the game ran may have been half copied, so they are watched too.
    std::set<std::string> late_folders_;
    /// Whether `folders_` may not fit the watches and the index.
    bool are_folders_stale_ = false;
    /// By rank, as `WatchState::failure`.
    std::map<std::size_t, std::string> root_failures_;
    std::uint64_t seen_generation_ = 0;
    std::shared_ptr<const ManifestTable> seen_manifests_;
    std::uint64_t polls_ = 0;
    bool is_polling_ = false;

    std::size_t next_watch_ = 0;
    std::size_t next_root_ = 0;
    std::map<FolderId, Probe>::iterator next_folder_ = folders_.end();
};

} // namespace cairn::content
