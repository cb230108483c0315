#pragma once

#include <cairn/slots.hpp>

#include <mutex>

namespace cairn::detail::slots {

class LoadedVersion;

/// The saves that are based on one loaded `Slot`, or on each other. Each takes a place when the game asks for it, and
/// holds the changes of all earlier places, in whatever order the saves run. Any thread may use it.
class Chain {
public:
    /// What a save has to write.
    struct Step {
        /// The last version that was saved. Null for a save that has no base.
        std::shared_ptr<const LoadedVersion> base{};
        /// All that `base` lacks.
        SlotChanges changes{};
    };

    Chain(std::shared_ptr<const LoadedVersion> start, const SlotMetadata& metadata);

    /// `slot` is the result of the save that had `place`, or the chain's start if that is 0.
    static void attach(Slot& slot, std::shared_ptr<Chain> chain, std::uint64_t place);
    /// The chain of a slot that `SaveSlots` gave, advanced to that slot at least.
    static std::shared_ptr<Chain> continued_from(const Slot& slot);

    [[nodiscard]] std::shared_ptr<const LoadedVersion> last_saved() const;
    /// The members that describe the files, as the last place has them.
    [[nodiscard]] SlotMetadata inherited_metadata() const;
    /// Whether the last place has this file.
    [[nodiscard]] bool holds(const std::string& name) const;

    std::uint64_t take_place(const SlotChanges& changes, const SlotMetadata& metadata);
    /// Keeps the chain's other saves waiting. Hold it from `step_for` until `advance`.
    [[nodiscard]] std::unique_lock<std::mutex> take_turn() { return std::unique_lock(turn_); }
    Step step_for(std::uint64_t place);
    /// Later saves build on `saved`, unless one of them is done already.
    void advance(std::uint64_t place, std::shared_ptr<const LoadedVersion> saved);

private:
    mutable std::mutex mutex_;
    std::mutex turn_;
    std::shared_ptr<const LoadedVersion> last_saved_;
    std::uint64_t last_saved_place_ = 0;
    std::uint64_t last_place_ = 0;
    std::map<std::uint64_t, SlotChanges> unsaved_;
    SlotMetadata inherited_;
};

} // namespace cairn::detail::slots
