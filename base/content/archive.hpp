#pragma once

#include <cairn/notice.hpp>
#include <cairn/root.hpp>

namespace cairn::content {

/// Whether a file is meant to be a zip archive, by its name or its first bytes.
Result<bool> is_archive(FileSystem& disk, const FileName& file);
/// Whether it is the name of something that macOS or Windows puts into folders by itself.
bool is_litter(std::string_view part);

struct ArchiveRequest {
    /// What the root is called.
    FileName name;
    /// The folder in the archive that is the root, or empty. Entries outside it don't count.
    std::string folder;
    /// An add-on's manifest may lie in a folder of the root, and entries outside that don't count either.
    bool is_addon;
    RootLimits limits;
};

struct OpenArchive {
    /// Null if the archive lacks the folder.
    std::shared_ptr<Root> root;
    /// The root's folder that holds its manifest, if it has one.
    std::optional<std::string> top;
};

/// Reads the archive's list of files, and keeps it open. `notices` hears of the entries that are left out.
Result<OpenArchive> open_archive(std::unique_ptr<RandomAccessFile> file, const ArchiveRequest& request,
                                 const NoticeSink& notices);

} // namespace cairn::content
