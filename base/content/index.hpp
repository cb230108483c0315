#pragma once

#include "content/holding.hpp"

#include <deque>
#include <set>
#include <shared_mutex>
#include <unordered_map>

namespace cairn::content {

/// Which roots have each name. A key is a whole name, normalised and folded. Any thread may read it, while one changes
/// it.
class Index {
public:
    explicit Index(const RootLimits& limits) : limits_(limits) { entries_[""]; }

    /// Lists all of a root, in place of any that had this rank. After a failure nothing has changed.
    Status set_root(std::size_t rank, const std::shared_ptr<const Mount>& mount);
    /// Lists one folder again, and any new folder in it. It says how many names the folder has.
    Result<std::size_t> refresh(const std::string& key, const Holding& folder);
    /// The keys of the folders that were listed for the first time since the last call.
    std::set<std::string> take_new_folders() { return std::exchange(new_folders_, {}); }
    /// It rises with every change.
    [[nodiscard]] std::uint64_t generation() const { return generation_; }

    /// The winner, and then all that it hides.
    [[nodiscard]] std::vector<Holding> find_all(const std::string& key) const;
    [[nodiscard]] std::optional<Holding> find(const std::string& key) const;
    /// The winner of each folded name in a folder.
    [[nodiscard]] std::map<std::string, Holding> list(const std::string& key) const;
    /// Visits each name that a root has. `visit` must not change the index.
    void for_each(const std::function<void(const std::string& key, std::span<const Holding>)>& visit) const;

private:
    struct Entry {
        /// By rank, and then by the stored name.
        std::vector<Holding> holdings{};
        /// Entries are never erased, so these last.
        std::vector<std::pair<const std::string, Entry>*> children{};
    };
    using Found = std::deque<std::pair<std::string, Holding>>;
    class Scan;

    void add(Found& found);
    static void remove_below(Entry& folder, const Holding& holding);

    RootLimits limits_;
    mutable std::shared_mutex mutex_;
    std::unordered_map<std::string, Entry> entries_;
    std::set<std::string> new_folders_;
    std::uint64_t generation_ = 0;
};

} // namespace cairn::content
