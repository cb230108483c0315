#pragma once

#include "slots/versions/version_folder.hpp"

#include <unordered_map>

namespace cairn::detail::slots {

/// What a `Slot` and its copies read through.
class LoadedVersion final : public SavedFiles {
public:
    LoadedVersion(const Store& store, std::string id, const Version& version, std::vector<ListedFile> files);

    /// Null for a `Slot` that no `SaveSlots` gave.
    static std::shared_ptr<const LoadedVersion> of(const Slot& slot);

    [[nodiscard]] bool is(const std::string& id, const std::string& version) const {
        return id == id_ && version == version_;
    }
    [[nodiscard]] const VersionFolder& folder() const { return folder_; }
    [[nodiscard]] const std::vector<ListedFile>& files() const { return files_; }
    [[nodiscard]] SlotMemory& memory() const { return *memory_; }
    [[nodiscard]] FileSystem& disk() const { return disk_; }
    [[nodiscard]] bool is_in(const Store& store) const { return &store.disk == &disk_ && store.folder == saves_; }
    /// Whether it was pruned, renamed or removed.
    [[nodiscard]] bool is_gone() const;

    /// Null if there is none.
    [[nodiscard]] const ListedFile* lookup(const std::string& name) const;

    [[nodiscard]] const FileName& directory() const override { return directory_; }
    [[nodiscard]] std::vector<std::string> names() const override;
    [[nodiscard]] bool contains(const std::string& name) const override { return lookup(name) != nullptr; }
    Result<path::Match> find(FileSystem& disk, const std::string& name) const override;
    Result<std::unique_ptr<ByteSource>> open(FileSystem& disk, const std::string& name) const override;

    /// As `VersionFolder::check`, but the file's spare also serves where the file or the whole version has vanished.
    Result<Checked> check(FileSystem& disk, const ListedFile& file, Reread reread) const;

private:
    /// Says what to do where the error is that the version has vanished.
    [[nodiscard]] Error explained(const Error& error) const;

    std::string id_;
    std::string version_;
    VersionFolder folder_;
    FileName directory_;
    std::vector<ListedFile> files_;
    /// By folded name. A slot may hold two Unicode spellings of one.
    std::unordered_multimap<std::string, std::size_t> index_;
    std::shared_ptr<SlotMemory> memory_;
    FileSystem& disk_;
    FileName saves_;
};

/// What a version shows whose manifest can't be read.
Manifest stand_in_manifest(const std::string& id, const Version& version);
SlotInfo info_of(const std::string& id, const Version& version, const Manifest& manifest);
/// It starts a chain of its own.
Slot slot_of(const Store& store, const std::string& id, const Version& version, Manifest manifest);

} // namespace cairn::detail::slots
