#pragma once

#include "slots/store.hpp"

namespace cairn::detail::slots {

class Play;

enum class SaveKind : std::uint8_t {
    save,
    imported, ///< It makes a new slot, and ranks by its own date.
};

/// A save as the game asked for it, which may run later and on another thread.
struct SaveRequest {
    /// It takes the time, the play and the place in the base's chain as they are now.
    SaveRequest(SlotMemory& memory, std::optional<SlotId> slot, SlotMetadata described, SlotChanges files);
    SaveRequest(const SaveRequest&) = delete;
    SaveRequest& operator=(const SaveRequest&) = delete;
    /// Lets the chain's next save run.
    ~SaveRequest();

    /// Without one, it is the automatic slot whose turn it is.
    std::optional<SlotId> id;
    SlotMetadata metadata;
    SlotChanges changes;
    std::shared_ptr<Play> play;
    std::uint64_t place_in_chain = 0;
    SaveKind kind = SaveKind::save;
};

/// Each save is a new folder, which is filled out of sight and then put into `slots/ID/`. That is the commit. The
/// versions that it replaced then move to `backups/ID/`.
Result<Slot> save(const Store& store, const SaveRequest& request, const Progress& progress);

} // namespace cairn::detail::slots
