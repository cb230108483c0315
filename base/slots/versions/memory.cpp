#include "slots/versions/memory.hpp"

#include "slots/loading/loaded_version.hpp"
#include "slots/saving/chain.hpp"
#include "slots/versions/play.hpp"

#include <algorithm>

namespace cairn {

using detail::SlotBase;
using detail::SlotMemory;

namespace {

template <class T>
void add_once(std::vector<std::weak_ptr<T>>& all, const std::shared_ptr<T>& added) {
    std::erase_if(all, [&](const std::weak_ptr<T>& other) { return other.expired() || other.lock() == added; });
    all.push_back(added);
}

template <class T>
std::vector<std::shared_ptr<T>> living(const std::vector<std::weak_ptr<T>>& all) {
    std::vector<std::shared_ptr<T>> alive;
    for (const std::weak_ptr<T>& entry : all) {
        if (std::shared_ptr<T> each = entry.lock()) alive.push_back(std::move(each));
    }
    return alive;
}

} // namespace

SlotMemory::SlotMemory() : play_(std::make_shared<slots::Play>()) {}

void SlotMemory::pin(const std::shared_ptr<const SlotBase>& base) {
    const std::lock_guard lock(mutex_);
    add_once(pinned_, base);
}

bool SlotMemory::is_pinned(const std::string& id, const std::string& version) const {
    std::unique_lock lock(mutex_);
    const std::vector<std::shared_ptr<const SlotBase>> pinned = living(pinned_);
    lock.unlock();
    return std::ranges::any_of(pinned, [&](const std::shared_ptr<const SlotBase>& base) {
        return base->version->is(id, version) || base->chain->last_saved()->is(id, version);
    });
}

std::shared_ptr<detail::slots::Play> SlotMemory::play() const {
    const std::lock_guard lock(mutex_);
    return play_;
}

void SlotMemory::start(std::shared_ptr<slots::Play> play) {
    const std::lock_guard lock(mutex_);
    play_ = std::move(play);
}

void SlotMemory::note_damaged(const std::string& version) {
    const std::lock_guard lock(mutex_);
    damaged_.insert(version);
}

bool SlotMemory::was_damaged(const std::string& version) const {
    const std::lock_guard lock(mutex_);
    return damaged_.contains(version);
}

void SlotMemory::add_chain(const std::shared_ptr<slots::Chain>& chain) {
    const std::lock_guard lock(mutex_);
    add_once(chains_, chain);
}

std::vector<std::shared_ptr<detail::slots::Chain>> SlotMemory::chains() const {
    const std::lock_guard lock(mutex_);
    return living(chains_);
}

std::map<std::string, SlotMemory::Checksums>
SlotMemory::exchange_checksums(std::map<std::string, Checksums> checksums) {
    const std::lock_guard lock(mutex_);
    return std::exchange(checksums_, std::move(checksums));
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
    add_once(memories, memory);
    if (!base) return;
    for (const std::shared_ptr<SlotMemory>& each : living(memories)) each->pin(base);
}

} // namespace cairn
