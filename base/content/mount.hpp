#pragma once

#include <cairn/path.hpp>

#include "content/folder_root.hpp"

#include <set>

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

    [[nodiscard]] path::Match match(const std::string& stored_name) const {
        return {directory / stored_name, directory};
    }
};

/// The error for a name that is there, but can't be opened.
Error is_no_file(const FileName& name);

/// Opens the directories of one search path. It borrows them.
class Mounter {
public:
    /// With `working_directory`, folders are opened as if that was still the working directory.
    explicit Mounter(const path::Directories& where, NoticeSink notices = ignore_notices,
                     FileName working_directory = {})
        : where_(where), notices_(std::move(notices)), working_directory_(std::move(working_directory)) {}

    Result<Mount> mount(const FileName& directory);
    /// What lies there on the disk.
    [[nodiscard]] Result<FileInfo> info(const FileName& directory) const;

private:
    Result<Mount> open(const FileName& directory, const NoticeSink& notices) const;
    Status choose_tops(Mount& archive);
    Status list_game();

    const path::Directories& where_;
    NoticeSink notices_;
    FileName working_directory_;
    /// The folded names at the top of the game's directory.
    std::optional<std::set<std::string>> names_of_game_;
    /// Folded, if the game is an archive that has one.
    std::string sole_folder_of_game_;
};

} // namespace cairn::content
