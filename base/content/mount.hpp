#pragma once

#include <cairn/path.hpp>

#include "content/archive.hpp"
#include "content/folder_root.hpp"

namespace cairn::content {

/// One of the `Directories`, opened.
struct Mount {
    /// `given` is a root of the game's own. The last two are searched as folders, as a game's disk may know only files.
    enum class Kind : std::uint8_t { folder, archive, slot, given, offline, missing, other_file };

    FileName directory{};
    std::shared_ptr<Root> root{};
    Kind kind = Kind::folder;
    /// The root's folders in which names are looked up, in order.
    std::vector<std::string> tops{""};
    /// The root again, if it is a folder on the disk.
    std::shared_ptr<FolderRoot> folder{};
    /// The root again, if it is an archive.
    std::shared_ptr<ArchiveRoot> archive{};
    /// Its files, if it is a slot.
    std::shared_ptr<const detail::SavedFiles> slot{};
    bool is_addon = false;

    [[nodiscard]] path::Match match(const std::string& stored_name) const {
        return {directory / stored_name, directory};
    }
    /// One that is no folder, or is gone, has no names.
    Result<std::vector<std::string>> list(const std::string& stored_name) const;
    /// The error with its `Error::addon`, if this is one.
    [[nodiscard]] Error blame(const Error& error) const {
        return is_addon ? error.with_addon(directory.text()) : error;
    }
};

/// Fails for a directory that is missing or offline, or is a file but no archive.
Status check_exists(const Mount& mount);

/// Opens the directories of one search path. It borrows them.
class Mounter {
public:
    /// With `working_directory`, folders are opened as if that was still the working directory.
    explicit Mounter(const path::Directories& where, NoticeSink notices = ignore_notices,
                     FileName working_directory = {})
        : where_(where), notices_(std::move(notices)), working_directory_(std::move(working_directory)) {}

    Result<Mount> mount(const FileName& directory);
    /// What lies there on the disk, or else the file that it would lie in.
    [[nodiscard]] Result<FileInfo> info(const FileName& directory) const;

private:
    /// A name on the disk, and the rest of a directory's name inside that file.
    struct Location {
        FileName name;
        FileInfo info;
        std::string inner_folder{};
    };

    [[nodiscard]] bool is_addon(const FileName& directory) const;
    Result<Location> locate(const FileName& directory) const;
    /// An archive gets no tops unless its name or its manifest settles them.
    Result<Mount> open(const FileName& directory) const;
    Result<Mount> open_as_archive(Mount mount, const Location& location) const;

    const path::Directories& where_;
    NoticeSink notices_;
    FileName working_directory_;
    /// Null until an archive is compared with it.
    std::shared_ptr<const Mount> game_;
};

} // namespace cairn::content
