#pragma once

#include <cairn/slots.hpp>

#include <mutex>
#include <set>

namespace cairn {
namespace detail::slots {
class LoadedVersion;
}

/// The version that a `SlotContents` is based on. Saves don't prune it while this lives.
struct detail::SlotBase {
    std::shared_ptr<const detail::slots::LoadedVersion> version;
    FileSystem* disk = nullptr;
};

/// What a `SaveSlots`, its copies and their `Slot`s know beyond the disk. Any thread may use it.
class detail::SlotMemory {
public:
    void pin(const std::shared_ptr<const SlotBase>& base);
    [[nodiscard]] bool is_pinned(const std::string& id, const std::string& version) const;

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
    std::set<std::string> marks_;
    std::set<std::string> abandoned_;
};

namespace detail::slots {

/// Adds `memory` to `memories`, and has them all pin `base`, if there is one.
void pin_in_all(std::vector<std::weak_ptr<detail::SlotMemory>>& memories,
                const std::shared_ptr<detail::SlotMemory>& memory, const std::shared_ptr<const detail::SlotBase>& base);

} // namespace detail::slots
} // namespace cairn
