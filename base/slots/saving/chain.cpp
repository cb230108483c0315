#include "slots/saving/chain.hpp"

#include "slots/loading/loaded_version.hpp"

namespace cairn::detail::slots {

namespace {

SlotMetadata inherited_from(const SlotMetadata& metadata) {
    return {.schema_version = metadata.schema_version,
            .addons = metadata.addons,
            .playthrough = metadata.playthrough,
            .addon_versions = metadata.addon_versions};
}

} // namespace

Chain::Chain(std::shared_ptr<const LoadedVersion> start, const SlotMetadata& metadata)
    : last_saved_(std::move(start)), inherited_(inherited_from(metadata)) {}

void Chain::attach(Slot& slot, std::shared_ptr<Chain> chain, std::uint64_t place) {
    slot.chain_ = std::move(chain);
    slot.place_in_chain_ = place;
}

std::shared_ptr<Chain> Chain::continued_from(const Slot& slot) {
    const std::shared_ptr<const LoadedVersion> version = LoadedVersion::of(slot);
    if (!slot.chain_) return std::make_shared<Chain>(version, slot.info.metadata);
    slot.chain_->advance(slot.place_in_chain_, version);
    return slot.chain_;
}

std::shared_ptr<const LoadedVersion> Chain::last_saved() const {
    const std::lock_guard lock(mutex_);
    return last_saved_;
}

SlotMetadata Chain::inherited_metadata() const {
    const std::lock_guard lock(mutex_);
    return inherited_;
}

bool Chain::holds(const std::string& name) const {
    const std::lock_guard lock(mutex_);
    bool is_held = last_saved_->contains(name);
    for (const auto& [place, changes] : unsaved_) {
        if (const AddedFile* file = changes.find(name)) is_held = !file->is_removed;
    }
    return is_held;
}

std::uint64_t Chain::take_place(const SlotChanges& changes, const SlotMetadata& metadata) {
    const std::lock_guard lock(mutex_);
    inherited_ = inherited_from(metadata);
    ++last_place_;
    unsaved_.emplace(last_place_, SlotChanges{.files = changes.files, .positions = changes.positions});
    taken_.insert(last_place_);
    return last_place_;
}

void Chain::leave_place(std::uint64_t place) {
    const std::lock_guard lock(mutex_);
    taken_.erase(place);
    place_left_.notify_all();
}

Chain::Step Chain::step_for(std::uint64_t place) {
    std::unique_lock lock(mutex_);
    place_left_.wait(lock, [&] { return *taken_.begin() == place; });
    Step step{last_saved_};
    const auto own = unsaved_.find(place);
    for (auto entry = unsaved_.begin(); entry != std::next(own); ++entry) {
        for (const std::shared_ptr<const AddedFile>& file : entry->second.files) step.changes.set(file);
    }
    // While saves keep failing, only the latest change to each file stays in memory.
    own->second = SlotChanges(step.changes);
    unsaved_.erase(unsaved_.begin(), own);
    return step;
}

void Chain::advance(std::uint64_t place, std::shared_ptr<const LoadedVersion> saved) {
    const std::lock_guard lock(mutex_);
    if (place <= last_saved_place_) return;
    last_saved_ = std::move(saved);
    last_saved_place_ = place;
    unsaved_.erase(unsaved_.begin(), unsaved_.upper_bound(place));
}

} // namespace cairn::detail::slots
