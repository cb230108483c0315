#pragma once

#include <cairn/addons.hpp>
#include <cairn/detail/slot_changes.hpp>
#include <cairn/path.hpp>

#include <map>

namespace cairn {

namespace detail {
class SlotMemory;
namespace slots {
class Chain;
struct Store;
} // namespace slots
} // namespace detail

class BackgroundSaver;
class SaveSlots;

/// Which slot. Get one from these functions, or from `SaveSlots::list`.
struct SlotId {
    enum class Kind : std::uint8_t { named, quick, automatic };

    /// Any text is a name, and different texts are different slots on every file system.
    CAIRN_API static SlotId named(std::string_view name);
    /// Each playthrough has its own quick save and autosaves. The default one has no name.
    CAIRN_API static SlotId quick(std::string_view playthrough = {});
    /// From 1. `SaveSlots::autosave` picks the number by itself.
    CAIRN_API static SlotId automatic(unsigned number, std::string_view playthrough = {});

    [[nodiscard]] CAIRN_API Kind kind() const;
    bool operator==(const SlotId& other) const { return folder == other.folder; }

    std::string folder{};
    /// The title of a save whose metadata has none.
    std::string name{};
    /// For a quick or automatic slot: the playthrough of a save whose metadata names none.
    std::string playthrough{};
    /// Where a slot has rival saves, the `SlotInfo` of each has its version here. The id then stands for that save and
    /// those that replace it, and no call touches the slot's other saves. Once it is removed, only `save` takes the id.
    std::string rival{};
};

/// What a load menu shows. It is read without the slot's files.
struct SlotMetadata {
    std::string title{};
    /// Left as it is, it becomes the time of the save.
    std::chrono::system_clock::time_point saved_at{};
    std::chrono::milliseconds play_time{};
    std::string game_version{};
    std::uint32_t schema_version = 0;
    std::vector<std::string> addons{}; ///< Their ids, in order.
    std::vector<std::byte> thumbnail{};
    /// The game's own fields, from `cairn::encode`.
    Block extra{};
    /// Any text that tells one game from the player's others. Empty for the default playthrough.
    std::string playthrough{};
    /// By id, for those of `addons` that have a version.
    std::map<std::string, std::string> addon_versions{};

    /// Fills in `addons` and `addon_versions`, as from `Content::addons`.
    CAIRN_API void set_addons(const std::vector<Addon>& in_use);
};

struct AddonDifference {
    struct VersionChange {
        std::string addon{};
        AddonVersion saved{};
        AddonVersion installed{};
    };

    std::vector<std::string> missing{}; ///< The save was made with these, and they aren't installed.
    std::vector<std::string> added{};
    bool is_reordered = false; ///< Those in both are in another order, so other files may win.
    /// These are older than when the save was made, so they may lack what it refers to.
    std::vector<VersionChange> downgraded{};
    std::vector<VersionChange> upgraded{};

    [[nodiscard]] bool empty() const {
        return missing.empty() && added.empty() && !is_reordered && downgraded.empty() && upgraded.empty();
    }
};

namespace detail {
CAIRN_API AddonDifference compare_addons(const SlotMetadata& save, const std::vector<Addon>& installed);
}

/// By ids and versions. A save may also name an add-on by its directory's name.
/// It is a template so that a list in braces is always one of names.
template <std::same_as<Addon> Installed>
AddonDifference compare_addons(const SlotMetadata& save, const std::vector<Installed>& installed) {
    return detail::compare_addons(save, installed);
}
/// By names alone.
CAIRN_API AddonDifference compare_addons(const SlotMetadata& save, const std::vector<std::string>& installed);

/// One version of a slot.
struct SlotInfo {
    SlotId id{};
    /// If the manifest is damaged, it has only the time, and the folder's name as the title.
    SlotMetadata metadata{};
    /// Why it can't be loaded, if it can't.
    Result<void> health{};
    bool is_backup = false;
    std::vector<std::string> files{};
    std::string version{};
    /// Two machines went separate ways, so the slot has this save and another, neither of which replaced the other.
    bool has_rival = false;
};

/// A loaded version of a slot. It converts to the search path's saved-game directory. Any thread may read from it.
struct Slot : path::SaveDirectory {
    SlotInfo info{};
    FileSystem* file_system = nullptr;
    /// The later versions that `load_newest` or `load_or_backup` found damaged, latest first. Each `health` says how.
    std::vector<SlotInfo> passed_over{};

    /// Checks the file against its checksum, and mends it if it can, before it gives the first byte. Finding it takes
    /// constant time.
    CAIRN_API Result<std::unique_ptr<ByteSource>> open(std::string_view name) const;
    Result<Block> load(std::string_view name, const LoadOptions& options = {}) const {
        return open(name).and_then(
            [&](const std::unique_ptr<ByteSource>& source) { return cairn::load(*source, options); });
    }
    template <class T>
    Result<T> load(std::string_view name, const LoadOptions& options = {}) const {
        return open(name).and_then(
            [&](const std::unique_ptr<ByteSource>& source) { return cairn::load<T>(*source, options); });
    }

    /// Writes its metadata and its files as one file, for `SaveSlots::import_slot`. A file is replaced atomically.
    CAIRN_API Result<void> export_to(const FileName& file) const;
    CAIRN_API Result<void> export_to(ByteSink& sink) const;

private:
    friend class detail::slots::Chain;
    std::shared_ptr<detail::slots::Chain> chain_{};
    std::uint64_t place_in_chain_ = 0;
};

/// What `SaveSlots::salvage` gives.
struct SalvagedSlot {
    /// It holds only the files that aren't lost, and can be the base of a new save.
    Slot slot{};
    /// What is wrong with each of the other files, and with the manifest.
    std::vector<Error> lost{};
    /// Where the manifest is lost: those of the slot's files that have no checksum of their own.
    std::vector<std::string> unchecked{};
};

/// All that one save holds. Adding encodes at once and touches no disk. The first failure is kept for the save.
class CAIRN_API SlotContents {
public:
    SlotMetadata metadata;

    /// Starts with all of `slot`'s files, and with its add-ons, schema version and playthrough. Files that stay as they
    /// are aren't written again. One that is bad, and can't be mended, fails the save. Replace or remove it then.
    ///
    /// The saves that are based on one loaded `Slot`, or on the `Slot`s that they return, form a chain. Each holds the
    /// changes of those that were called before it, even if these are still in a queue or have failed.
    ///
    /// While the contents or a copy lives, saves don't prune `slot`. That holds for saves through the `SaveSlots` that
    /// gave it, through a copy of that, and through a `BackgroundSaver` that has the contents in its queue.
    static SlotContents based_on(const Slot& slot);

    /// Names are as in the search path. The form is as for `save`. Nothing in the options need outlive this call, so
    /// a `backend` runs in it. Contents that have a base replace any file of that name; in others a name that is added
    /// twice fails the save.
    template <class T>
    void add(std::string_view name, const T& value, const SaveOptions& options = {}) {
        add_value(name, detail::root_writer(value), options);
    }
    void add(std::string_view name, Block block) { add(name, Result<Block>(std::move(block))); }
    void add(std::string_view name, Result<Block> block);
    /// Stored as they are.
    void add_bytes(std::string_view name, std::vector<std::byte> bytes);
    /// Drops a file, and says whether there was one.
    bool remove(std::string_view name);

private:
    friend class BackgroundSaver;
    friend class SaveSlots;

    void add_value(std::string_view name, detail::RootWriter write, const SaveOptions& options);

    detail::SlotChanges changes_;
};

/// When the files of a slot are compared with their checksums.
enum class SlotCheck : std::uint8_t {
    on_load, ///< All of them when the slot is loaded, and each again when it is read.
    on_read, ///< Only each as it is read. Loading looks at their presence and sizes, and at damage found earlier.
};

struct SlotOptions {
    std::size_t backups = 3; ///< How many good earlier versions of each slot are kept.
    unsigned autosaves = 3;  ///< How many slots `autosave` takes turns with.
    int level = 1;           ///< Compression, from 0 to 9.
    unsigned threads = 1;    ///< For compression; 0 is one a core.
    NoticeSink notices{};
    Limits limits{};
    FileSystem* file_system = nullptr;
    SlotCheck check = SlotCheck::on_load;
};

/// Called with a fraction that grows from 0 to 1.
using Progress = std::function<void(double)>;

/// The saves in one folder. Threads and processes may use it side by side.
/// Only a save with a base waits for a `BackgroundSaver`'s queue, and only for the saves of its own chain. Call
/// `finish` first where the order of other calls matters.
class CAIRN_API SaveSlots {
public:
    /// A relative `folder` is taken from the working directory as it is now.
    explicit SaveSlots(FileName folder, SlotOptions options = {});
    /// Moving copies too, so it is never empty.
    SaveSlots(const SaveSlots&) = default;
    SaveSlots& operator=(const SaveSlots&) = default;
    ~SaveSlots() = default;

    /// Commits all of the files as one: after any failure or power cut the slot is wholly old or wholly new.
    /// A save of another machine that went a separate way, or that sync brought while the game ran, stays as a rival.
    Result<Slot> save(const SlotId& id, const SlotContents& contents, const Progress& progress = {}) const;
    /// Saves to the automatic slot of the metadata's playthrough that was used longest ago.
    Result<Slot> autosave(const SlotContents& contents, const Progress& progress = {}) const;

    /// Each slot of each playthrough, and each rival, newest first by the time in the metadata. It reads only that, and
    /// any file that failed a read earlier. The health of other files is their presence and size.
    Result<std::vector<SlotInfo>> list() const;
    /// The slot's current version, its rivals and then its backups, newest first, with health as in `list`.
    Result<std::vector<SlotInfo>> versions(const SlotId& id) const;

    /// Checks every file against its checksum, unless `SlotOptions::check` leaves that for later.
    Result<Slot> load(const SlotId& id, const Progress& progress = {}) const;
    /// One of those that `versions` gave.
    Result<Slot> load(const SlotInfo& version, const Progress& progress = {}) const;
    /// If the slot is damaged, gives its latest good version of the same playthrough, with `passed_over` and a notice.
    /// Any other failure, such as a read error, is returned.
    Result<Slot> load_or_backup(const SlotId& id, const Progress& progress = {}) const;

    /// For a Continue button: the version that was saved last, whatever the clock said. If that is damaged, it goes
    /// back as `load_or_backup` does, and from an autosave to the playthrough's other autosaves too. Otherwise it
    /// fails.
    Result<Slot> load_newest(const Progress& progress = {}) const;

    /// Reads all files of a version that `list` or `versions` gave, and gives those that are intact.
    Result<SalvagedSlot> salvage(const SlotInfo& version) const;

    /// Makes a new slot from a file that `Slot::export_to` wrote: `id`, or else the slot that it was. It fails if that
    /// exists. The save keeps its date, so `load_newest` gives it only if it is the latest.
    Result<Slot> import_slot(const FileName& file, const std::optional<SlotId>& id = {}) const;
    Result<Slot> import_slot(ByteSource& source, const std::optional<SlotId>& id = {}) const;
    /// As `import_slot` of a file, for an old save that the game has converted itself. Set its `saved_at`.
    Result<Slot> import_slot(const SlotContents& contents, const SlotId& id) const;

    /// Makes it the slot `SlotId::named(name)`, with that title and its backups, in one step. Fails if that exists.
    /// Load it again afterwards, as an earlier `Slot` doesn't follow it.
    Result<SlotId> rename(const SlotId& id, std::string_view name) const;
    /// Its backups go too, in the same step. With a rival's own id, it drops only that save.
    Result<void> remove(const SlotId& id) const;

private:
    friend class BackgroundSaver;

    [[nodiscard]] detail::slots::Store store() const;

    FileName folder_;
    SlotOptions options_;
    std::shared_ptr<detail::SlotMemory> memory_;
};

} // namespace cairn
