#pragma once

#include <cairn/block.hpp>
#include <cairn/root.hpp>

namespace cairn::content {

inline constexpr std::size_t longest_entry_name = 1024;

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

/// An archive, which may be a package.
class ArchiveRoot : public Root {
public:
    [[nodiscard]] virtual bool is_bundled(const std::string& file) const = 0;
    /// The data of such a file, as a load of its source would give it.
    virtual Result<Block> read_bundled(const std::string& file, const LoadOptions& options) = 0;
};

struct OpenArchive {
    /// Null if the archive lacks the folder.
    std::shared_ptr<ArchiveRoot> root;
    /// The root's folder that holds its manifest, if it has one. For a package without one it is the root itself.
    std::optional<std::string> top;
};

/// Reads the archive's list of files, and keeps it open. `notices` hears of the entries that are left out.
Result<OpenArchive> open_archive(std::unique_ptr<RandomAccessFile> file, const ArchiveRequest& request,
                                 const NoticeSink& notices);

} // namespace cairn::content
