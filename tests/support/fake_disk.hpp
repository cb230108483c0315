#pragma once

#include <cairn/file_system.hpp>

#include <map>

namespace test {

/// A disk in memory that can fail at any step, and lose whatever wasn't synced.
class FakeDisk final : public cairn::FileSystem {
public:
    /// What reaches the platter without a sync.
    enum class Survives : std::uint8_t { nothing, names, everything };

    /// Asked before each operation, with its name, such as "write", and its file. An error is that step's result.
    std::function<cairn::Status(std::string_view operation, const cairn::FileName& name)> before;
    /// The name of every operation so far.
    std::vector<std::string> log;
    std::uint64_t bytes_read = 0;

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
    class Input;
    class Output;

    cairn::Status step(std::string_view operation, const cairn::FileName& name);
    std::shared_ptr<Entry> find(const cairn::FileName& name);
    cairn::Result<std::shared_ptr<Entry>> reach(std::string_view operation, const cairn::FileName& name,
                                                const cairn::FileName& needed);
    static void restart(Entry& entry, Survives survives);

    std::shared_ptr<Entry> root_ = std::make_shared<Entry>(Entry{.is_folder = true});
    std::vector<Rename> unsynced_renames_;
    std::uint64_t clock_ = 0;
    bool has_failed_ = false;
};

} // namespace test
