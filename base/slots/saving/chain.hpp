#pragma once

#include <cairn/slots.hpp>

#include <condition_variable>
#include <mutex>
#include <set>

namespace cairn::detail::slots {

class LoadedVersion;

/// The saves that are based on one loaded `Slot`, or on each other. Each takes a place when the game asks for it. They
/// run in that order, and each holds the changes of all earlier ones. Any thread may use it.
class Chain {
public:
    /// What a save has to write.
    struct Step {
        /// The last version that was saved. Null for a save that has no base.
        std::shared_ptr<const LoadedVersion> base{};
        /// The version that the contents are based on, which may still be there if `base` is removed.
        std::shared_ptr<const LoadedVersion> origin{};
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

    /// Later saves wait until it is left.
    std::uint64_t take_place(const SlotChanges& changes, const SlotMetadata& metadata);
    void leave_place(std::uint64_t place);
    /// Waits for the saves before it.
    Step step_for(std::uint64_t place);
    /// Later saves build on `saved`, unless one of them is done already.
    void advance(std::uint64_t place, std::shared_ptr<const LoadedVersion> saved);

private:
    mutable std::mutex mutex_;
    std::condition_variable place_left_;
    std::set<std::uint64_t> taken_;
    std::shared_ptr<const LoadedVersion> last_saved_;
    std::uint64_t last_saved_place_ = 0;
    std::uint64_t last_place_ = 0;
    std::map<std::uint64_t, SlotChanges> unsaved_;
    SlotMetadata inherited_;
};

} // namespace cairn::detail::slots
