#pragma once

#include <cairn/slots.hpp>

namespace cairn {

namespace detail {
struct SaveJob;
}

/// A save that was handed to a `BackgroundSaver`. It may be dropped, and may outlive the saver.
class CAIRN_API PendingSave {
public:
    /// Moving copies too, so a handle is never empty.
    PendingSave(const PendingSave&) = default;
    PendingSave& operator=(const PendingSave&) = default;
    ~PendingSave() = default;

    [[nodiscard]] bool is_done() const;
    /// From 0 to 1.
    [[nodiscard]] double progress() const;
    /// Blocks until it is done. The save's notices, and any exception from a backend of yours, come out here.
    /// Lack of memory on the worker is the error `out_of_memory`.
    Result<void> wait() const;
    /// The same for a slot, whose result is the search path's new saved-game directory.
    Result<Slot> wait_for_slot() const;

private:
    friend class BackgroundSaver;
    explicit PendingSave(std::shared_ptr<detail::SaveJob> job) : job_(std::move(job)) {}

    std::shared_ptr<detail::SaveJob> job_;
};

/// Compresses and writes on one worker thread, in the order given, so that the game's thread pays only for encoding.
/// Where no thread can be started, as in a browser, each save is done before its call returns.
/// Call it from one thread at a time. Whatever the options point to, and the memory resource of a block, must last
/// until the save is done, and are used on the worker.
class CAIRN_API BackgroundSaver {
public:
    /// `notices` hears, when the saver is destroyed, of each failure that nobody has waited for.
    explicit BackgroundSaver(NoticeSink notices = {});
    BackgroundSaver(const BackgroundSaver&) = delete;
    BackgroundSaver& operator=(const BackgroundSaver&) = delete;
    /// Finishes every save first.
    ~BackgroundSaver();

    PendingSave save(const SaveSlots& slots, SlotId id, SlotContents contents);
    PendingSave autosave(const SaveSlots& slots, SlotContents contents);
    /// `block` is typically `cairn::encode(value)`.
    PendingSave save(FileName file, Result<Block> block, SaveOptions options = {});

    /// Without waiting: the oldest failure that nobody has seen, if there is one.
    Result<void> poll();
    /// Waits for every save, and then does the same.
    Result<void> finish();

private:
    class Worker;

    PendingSave save_slot(const SaveSlots& slots, std::optional<SlotId> id, SlotContents contents);
    PendingSave submit(std::shared_ptr<detail::SaveJob> job);

    NoticeSink notices_;
    std::vector<PendingSave> unseen_;
    /// Of the `SaveSlots` that it has saved to, so that their saves do not prune the bases of later ones.
    std::vector<std::weak_ptr<detail::SlotMemory>> memories_;
    std::unique_ptr<Worker> worker_;
};

} // namespace cairn
