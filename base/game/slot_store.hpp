#pragma once

#include "game/manifest.hpp"

namespace cairn::detail {

/// The work behind `SaveSlots`: reading in slot_reading.cpp, and changing in slot_writing.cpp.
///
/// Each save is a new folder, which is filled out of sight and then renamed into `slots/ID/`. That rename is the
/// commit: the slot is whichever version there has the highest number. Older ones then move to `backups/ID/`.
class SlotStore {
public:
    SlotStore(const FileName& folder, const SlotOptions& options);

    Result<std::vector<SlotInfo>> list() const;
    Result<std::vector<SlotInfo>> versions(const SlotId& id) const;
    Result<Slot> load(const SlotId& id, const Progress& progress) const;
    Result<Slot> load(const SlotInfo& version, const Progress& progress) const;
    Result<Slot> load_or_backup(const SlotId& id, const Progress& progress) const;
    Result<Slot> load_newest(const Progress& progress) const;

    /// Without an id, the automatic slot whose turn it is.
    Result<Slot> save(const std::optional<SlotId>& id, const SlotContents& contents, const Progress& progress) const;
    Result<SlotId> rename(const SlotId& id, std::string_view name) const;
    Status remove(const SlotId& id) const;

private:
    /// A version's folder is named `NUMBER-TIME`.
    struct Version {
        std::uint64_t number;
        std::uint64_t milliseconds;
        std::string name;

        static std::optional<Version> parse(const std::string& name);
        static std::string name_for(std::uint64_t number, std::chrono::system_clock::time_point time);
    };
    using Versions = std::vector<Version>;

    [[nodiscard]] FileName live(const SlotId& id) const { return folder_ / "slots" / id.folder; }
    [[nodiscard]] FileName backups(const SlotId& id) const { return folder_ / "backups" / id.folder; }
    [[nodiscard]] Error no_such_slot(const SlotId& id) const;
    /// Newest first. A folder that doesn't exist has none.
    Result<Versions> versions_in(const FileName& folder) const;
    Result<Versions> live_versions(const SlotId& id) const;
    [[nodiscard]] FileName locate(const SlotId& id, const std::string& version) const;
    [[nodiscard]] SlotInfo inspect(const SlotId& id, const Version& version) const;
    [[nodiscard]] Slot slot_of(const SlotId& id, const std::string& version, game::Manifest manifest) const;
    Result<game::Manifest> verify(const FileName& version, const Progress& progress = {}) const;

    Result<std::unique_ptr<FolderLock>> lock() const;
    Result<std::uint64_t> highest_number(const SlotId& id) const;
    Result<Slot> commit(const SlotId& id, std::uint64_t number, const SlotContents& contents,
                        const Progress& progress) const;
    Result<game::Manifest> stage(const FileName& folder, const SlotId& id, const SlotContents& contents,
                                 const Progress& progress) const;
    Status retire(const FileName& from, const SlotId& id, std::size_t kept) const;
    Status prune(const SlotId& id) const;
    Status discard(const SlotId& id) const;
    void tell_of_fallback(const Error& error) const;
    Status write_block(ByteSink& sink, const SlotContents::File& file, const std::string& shown_name) const;
    void report_cleanup_failure(const Status& status) const;

    const FileName& folder_;
    const SlotOptions& options_;
    FileSystem& disk_;
};

} // namespace cairn::detail
