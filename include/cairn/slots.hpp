#pragma once

#include <cairn/path.hpp>

namespace cairn {

namespace detail {
class SlotStore;
}

/// Which slot. Get one from these functions, or from `SaveSlots::list`.
struct SlotId {
    enum class Kind : std::uint8_t { named, quick, automatic };

    /// Any text is a name, and different texts are different slots on every file system.
    CAIRN_API static SlotId named(std::string_view name);
    CAIRN_API static SlotId quick();
    /// From 1. `SaveSlots::autosave` picks the number by itself.
    CAIRN_API static SlotId automatic(unsigned number);

    [[nodiscard]] CAIRN_API Kind kind() const;
    bool operator==(const SlotId& other) const { return folder == other.folder; }

    std::string folder{};
    /// The title of a save whose metadata has none.
    std::string name{};
};

/// What a load menu shows. It is read without the slot's files.
struct SlotMetadata {
    std::string title{};
    /// Left as it is, it becomes the time of the save.
    std::chrono::system_clock::time_point saved_at{};
    std::chrono::milliseconds play_time{};
    std::string game_version{};
    std::uint32_t schema_version = 0;
    std::vector<std::string> addons{};
    std::vector<std::byte> thumbnail{};
    /// The game's own fields, from `cairn::encode`.
    Block extra{};
};

struct AddonDifference {
    std::vector<std::string> missing{}; ///< The save was made with these, and they aren't installed.
    std::vector<std::string> added{};
    bool is_reordered = false; ///< Those in both are in another order, so other files may win.

    [[nodiscard]] bool empty() const { return missing.empty() && added.empty() && !is_reordered; }
};

CAIRN_API AddonDifference compare_addons(const SlotMetadata& save, const std::vector<std::string>& installed);

/// One version of a slot.
struct SlotInfo {
    SlotId id{};
    /// If even this is damaged, it has only the time, and the folder's name as the title.
    SlotMetadata metadata{};
    /// Why it can't be loaded, if it can't.
    Status health{};
    bool is_backup = false;
    std::vector<std::string> files{};
    std::string version{};
};

/// A version whose files all matched their checksums. It converts to the search path's saved-game directory.
struct Slot : path::SaveDirectory {
    SlotInfo info{};
    FileSystem* file_system = nullptr;

    Result<std::unique_ptr<ByteSource>> open(std::string_view name) const { return path::open(alone(), name); }
    Result<Block> load(std::string_view name, const LoadOptions& options = {}) const {
        return path::load(alone(), name, options);
    }
    template <class T>
    Result<T> load(std::string_view name, const LoadOptions& options = {}) const {
        return path::load<T>(alone(), name, options);
    }

private:
    [[nodiscard]] path::Directories alone() const { return {.save = *this, .file_system = file_system}; }
};

/// All that one save holds. Adding encodes at once and touches no disk. The first failure is kept for the save.
class CAIRN_API SlotContents {
public:
    SlotMetadata metadata;

    /// Names are as in the search path. One that ends in `.xml` is stored as XML.
    template <class T>
    void add(std::string_view name, const T& value, const SaveOptions& options = {}) {
        const bool is_stream = std::is_same_v<T, Block> || std::is_same_v<T, View>;
        add_encoded(name, encode(value, options), options.format_version, !is_stream);
    }
    void add(std::string_view name, Block block) { add(name, Result<Block>(std::move(block))); }
    void add(std::string_view name, Result<Block> block);
    /// Stored as they are.
    void add_bytes(std::string_view name, std::vector<std::byte> bytes);

private:
    friend class detail::SlotStore;

    struct File {
        std::string name;
        std::optional<Block> block;
        std::vector<std::byte> bytes;
        int format_version = SaveOptions().format_version;
        bool is_from_structs = false;
    };

    void add_encoded(std::string_view name, Result<Block> block, int format_version, bool is_from_structs);

    std::vector<File> files_;
    Status status_;
};

struct SlotOptions {
    std::size_t backups = 3; ///< How many good earlier versions of each slot are kept.
    unsigned autosaves = 3;  ///< How many slots `autosave` takes turns with.
    int level = 1;           ///< Compression, from 0 to 9.
    unsigned threads = 1;    ///< For compression; 0 is one a core.
    NoticeSink notices{};
    Limits limits{};
    FileSystem* file_system = nullptr;
    int format_version = 2; ///< The latest format that may be used. 1 writes slots that Cairn 1.0.0 reads.
};

/// Called with a fraction that grows from 0 to 1.
using Progress = std::function<void(double)>;

/// The saves in one folder. It holds no state but its options, so threads and processes may use it side by side.
/// Calls don't wait for a `BackgroundSaver`'s queue; call its `finish` first where the order matters.
class CAIRN_API SaveSlots {
public:
    /// A relative `folder` is taken from the working directory as it is now.
    explicit SaveSlots(FileName folder, SlotOptions options = {});

    /// Commits all of the files as one: after any failure or power cut the slot is wholly old or wholly new.
    Result<Slot> save(const SlotId& id, const SlotContents& contents, const Progress& progress = {}) const;
    /// Saves to the automatic slot that was used longest ago.
    Result<Slot> autosave(const SlotContents& contents, const Progress& progress = {}) const;

    /// Newest first, by the time in the metadata. It reads only that, so health covers the files' presence and sizes.
    Result<std::vector<SlotInfo>> list() const;
    /// The slot and then its backups, newest first, with health as in `list`.
    Result<std::vector<SlotInfo>> versions(const SlotId& id) const;

    /// Checks every file against its checksum.
    Result<Slot> load(const SlotId& id, const Progress& progress = {}) const;
    /// One of those that `versions` gave.
    Result<Slot> load(const SlotInfo& version, const Progress& progress = {}) const;
    /// If the slot is damaged, gives its newest good backup, with `info.is_backup` and a notice.
    Result<Slot> load_or_backup(const SlotId& id, const Progress& progress = {}) const;

    /// For a Continue button: the good version that was saved last, among all slots and backups.
    /// Each newer one that is damaged is a notice.
    Result<Slot> load_newest(const Progress& progress = {}) const;

    /// Makes it the slot `SlotId::named(name)`, with that title and its backups. Fails if that exists.
    Result<SlotId> rename(const SlotId& id, std::string_view name) const;
    /// Its backups go too.
    Status remove(const SlotId& id) const;

private:
    friend class BackgroundSaver;

    FileName folder_;
    SlotOptions options_;
};

} // namespace cairn
