#include "slots/versions/memory.hpp"

#include "slots/loading/loaded_version.hpp"

#include <algorithm>

namespace cairn {

using detail::SlotBase;
using detail::SlotMemory;

void SlotMemory::pin(const std::shared_ptr<const SlotBase>& base) {
    const std::lock_guard lock(mutex_);
    std::erase_if(pinned_,
                  [&](const std::weak_ptr<const SlotBase>& other) { return other.expired() || other.lock() == base; });
    pinned_.push_back(base);
}

bool SlotMemory::is_pinned(const std::string& id, const std::string& version) const {
    std::unique_lock lock(mutex_);
    const std::vector<std::weak_ptr<const SlotBase>> pinned = pinned_;
    lock.unlock();
    return std::ranges::any_of(pinned, [&](const std::weak_ptr<const SlotBase>& entry) {
        const std::shared_ptr<const SlotBase> base = entry.lock();
        return base && base->version->is(id, version);
    });
}

void SlotMemory::add_mark(const std::string& mark) {
    const std::lock_guard lock(mutex_);
    marks_.insert(mark);
}

void SlotMemory::remove_mark(const std::string& mark) {
    const std::lock_guard lock(mutex_);
    marks_.erase(mark);
}

std::set<std::string> SlotMemory::marks() const {
    const std::lock_guard lock(mutex_);
    return marks_;
}

void SlotMemory::abandon(const std::string& temporary) {
    const std::lock_guard lock(mutex_);
    abandoned_.insert(temporary);
}

bool SlotMemory::is_abandoned(const std::string& temporary) const {
    const std::lock_guard lock(mutex_);
    return abandoned_.contains(temporary);
}

void detail::slots::pin_in_all(std::vector<std::weak_ptr<SlotMemory>>& memories,
                               const std::shared_ptr<SlotMemory>& memory, const std::shared_ptr<const SlotBase>& base) {
    std::erase_if(memories,
                  [&](const std::weak_ptr<SlotMemory>& other) { return other.expired() || other.lock() == memory; });
    memories.push_back(memory);
    if (!base) return;
    for (const std::weak_ptr<SlotMemory>& entry : memories) {
        if (const std::shared_ptr<SlotMemory> each = entry.lock()) each->pin(base);
    }
}

} // namespace cairn
