#pragma once

#include <cairn/slots.hpp>

#include <mutex>
#include <set>

namespace cairn {
namespace detail::slots {
class LoadedVersion;
class Play;
} // namespace detail::slots

/// What a `SlotContents` is based on. While this lives, saves prune neither the version nor the chain's last.
struct detail::SlotBase {
    std::shared_ptr<const detail::slots::LoadedVersion> version;
    std::shared_ptr<detail::slots::Chain> chain;
};

/// What a `SaveSlots`, its copies and their `Slot`s know beyond the disk. Any thread may use it.
class detail::SlotMemory {
public:
    using Checksums = std::vector<std::uint64_t>;

    SlotMemory();

    void pin(const std::shared_ptr<const SlotBase>& base);
    [[nodiscard]] bool is_pinned(const std::string& id, const std::string& version) const;

    /// The play since the last load.
    [[nodiscard]] std::shared_ptr<slots::Play> play() const;
    void start(std::shared_ptr<slots::Play> play);

    /// For a version that was found damaged. Sync may complete it later, but the player has had no chance to load it.
    void note_damaged(const std::string& version);
    [[nodiscard]] bool was_damaged(const std::string& version) const;

    /// The spares of a chain's last version stay while the chain lives, so it goes on even if that version is removed.
    void add_chain(const std::shared_ptr<slots::Chain>& chain);
    [[nodiscard]] std::vector<std::shared_ptr<slots::Chain>> chains() const;

    /// Those of each version's files, by `FOLDER/VERSION`, so that a manifest is read once to tell which spares it
    /// needs.
    std::map<std::string, Checksums> exchange_checksums(std::map<std::string, Checksums> checksums);

    /// For damage whose mark the disk didn't take.
    void add_mark(const std::string& mark);
    void remove_mark(const std::string& mark);
    [[nodiscard]] std::set<std::string> marks() const;

    /// For a temporary that couldn't be removed. Without locks, nothing else tells it from one that is in use.
    void abandon(const std::string& temporary);
    [[nodiscard]] bool is_abandoned(const std::string& temporary) const;

private:
    mutable std::mutex mutex_;
    std::vector<std::weak_ptr<const SlotBase>> pinned_;
    std::shared_ptr<slots::Play> play_;
    std::set<std::string> damaged_;
    std::vector<std::weak_ptr<slots::Chain>> chains_;
    std::map<std::string, Checksums> checksums_;
    std::set<std::string> marks_;
    std::set<std::string> abandoned_;
};

namespace detail::slots {

/// Adds `memory` to `memories`, and has them all pin `base`, if there is one.
void pin_in_all(std::vector<std::weak_ptr<detail::SlotMemory>>& memories,
                const std::shared_ptr<detail::SlotMemory>& memory, const std::shared_ptr<const detail::SlotBase>& base);

} // namespace detail::slots
} // namespace cairn
