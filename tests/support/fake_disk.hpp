#pragma once

#include <cairn/file_system.hpp>

#include <map>
#include <set>

namespace test {

/// A disk in memory that can fail at any step, and lose whatever wasn't synced.
class FakeDisk : public cairn::FileSystem {
public:
    /// What reaches the platter without a sync.
    enum class Survives : std::uint8_t { nothing, names, everything };

    FakeDisk();
    ~FakeDisk() override;

    /// Asked before each operation, with its name, such as "write", and its file. An error is that step's result.
    std::function<cairn::Status(std::string_view operation, const cairn::FileName& name)> before;
    /// The name of every operation so far.
    std::vector<std::string> log;
    std::uint64_t bytes_read = 0;
    std::uint64_t bytes_written = 0;
    /// Each sync flushes its drive's cache, but for those of `deferring_flushes`, which only fill it.
    std::size_t flushes = 0;

    bool has_links = true;
    bool has_locks = true;
    bool renames_folders = true;
    /// If it is set, every file has this stamp. 0 means that there are none.
    std::optional<std::uint64_t> fixed_stamp;
    /// An open file can't be replaced or removed, by any of its names, and no folder above it can be renamed.
    bool follows_windows_rules = false;
    /// Nothing can be renamed or linked into this folder or out of it.
    cairn::FileName other_disk;
    /// Asked about each new file. Those that it wants stay open until `end_scan`, as a virus scanner keeps them.
    std::function<bool(const cairn::FileName& file)> scanner;

    void end_scan() { scanned_.clear(); }
    /// Changes a file's first byte, for all of its names, and leaves its stamp, as a failing disk does.
    void rot(const cairn::FileName& file);

    /// Counting the changes from now on, makes number `step` fail, and all later ones too if `for_good`.
    void fail_at(std::size_t step, bool for_good);
    [[nodiscard]] bool has_failed() const { return has_failed_; }
    /// Restarts the machine, which also ends `fail_at`.
    void cut_power(Survives survives);
    /// Every file, by its whole name.
    std::map<std::string, std::string> files();

    cairn::Result<cairn::FileInfo> info(const cairn::FileName& name) override;
    cairn::Result<std::unique_ptr<cairn::ByteSource>> open(const cairn::FileName& file) override;
    cairn::Result<std::unique_ptr<cairn::OutputFile>> create(const cairn::FileName& file,
                                                             const cairn::FileName& like) override;
    cairn::Status rename(const cairn::FileName& from, const cairn::FileName& to) override;
    cairn::Status remove(const cairn::FileName& name) override;
    cairn::Result<std::vector<std::string>> list(const cairn::FileName& folder) override;
    cairn::Status make_folder(const cairn::FileName& folder) override;
    cairn::Status sync_folder(const cairn::FileName& folder) override;
    cairn::Result<std::unique_ptr<cairn::FolderLock>> try_lock(const cairn::FileName& folder) override;
    cairn::Status link_or_copy(const cairn::FileName& from, const cairn::FileName& to) override;
    cairn::FileSystem& deferring_flushes() override;

private:
    struct Entry {
        bool is_folder = false;
        std::uint64_t stamp = 0;
        std::string content{};
        std::string synced_content{};
        std::map<std::string, std::shared_ptr<Entry>> children{};
        std::map<std::string, std::shared_ptr<Entry>> synced_children{};
    };
    /// A rename reaches the platter whole, with the sync of either folder.
    struct Rename {
        std::shared_ptr<Entry> from_folder;
        std::string from;
        std::shared_ptr<Entry> to_folder;
        std::string to;
        std::shared_ptr<Entry> entry;
    };
    struct OpenFile {
        std::string name;
        std::shared_ptr<Entry> entry;
    };
    /// What a sync has sent to the drive of `name`.
    struct CachedWrite {
        cairn::FileName name;
        std::function<void()> reach_platter;
    };
    class Deferring;
    class Input;
    class Lock;
    class Output;

    cairn::Status step(std::string_view operation, const cairn::FileName& name);
    std::shared_ptr<Entry> find(const cairn::FileName& name);
    cairn::Result<std::shared_ptr<Entry>> reach(std::string_view operation, const cairn::FileName& name,
                                                const cairn::FileName& needed);
    cairn::Status add_file(Entry& folder, const cairn::FileName& name, const std::shared_ptr<Entry>& file);
    std::shared_ptr<OpenFile> hold(const cairn::FileName& name, const std::shared_ptr<Entry>& file);
    /// Fails if Windows' rules apply, and `name` is an open file or has one below it.
    cairn::Status check_closed(const cairn::FileName& name);
    [[nodiscard]] bool are_on_one_disk(const cairn::FileName& a, const cairn::FileName& b) const;
    void flush(const cairn::FileName& name);
    static void restart(Entry& entry, Survives survives);

    std::shared_ptr<Entry> root_ = std::make_shared<Entry>(Entry{.is_folder = true});
    std::unique_ptr<Deferring> deferring_;
    /// Whether the current operation came through `deferring_`.
    bool is_deferring_ = false;
    std::vector<CachedWrite> drive_cache_;
    std::vector<Rename> unsynced_renames_;
    std::vector<std::weak_ptr<OpenFile>> open_files_;
    std::vector<std::shared_ptr<OpenFile>> scanned_;
    std::set<std::string> locked_;
    std::uint64_t clock_ = 0;
    bool has_failed_ = false;
};

} // namespace test
