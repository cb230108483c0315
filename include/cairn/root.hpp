#pragma once

#include <cairn/file_system.hpp>

namespace cairn {

/// A tree of files that can only be read, as a folder and a zip archive are on the search path. Implement it for an
/// archive format of your own.
///
/// A name is relative, with `/` between the parts that `list` gave, and the top is "". Cairn sees to letter case and
/// accents. Several threads may call a root at once, if several use its `Content`.
class CAIRN_API Root {
public:
    virtual ~Root();

    /// What the search path and messages call it.
    [[nodiscard]] virtual FileName name() const = 0;
    /// A name that leads to nothing is `missing`, and no error. Live reload notices a change of the size or the stamp.
    virtual Result<FileInfo> info(const std::string& name) = 0;
    /// The names in a folder, in any order.
    virtual Result<std::vector<std::string>> list(const std::string& folder) = 0;
    virtual Result<std::unique_ptr<ByteSource>> open(const std::string& file) = 0;
};

/// Bounds on what one root may hold.
struct RootLimits {
    /// Files and folders, in an archive or in any root that a `Content` indexes. Each counts once more for each
    /// symbolic link that it is reached through.
    std::size_t entries = 1'000'000;
    /// The unpacked size of one file in an archive.
    std::uint64_t entry_bytes = std::uint64_t{4} << 30;
    /// The whole names of those files and folders together, each from the root's top.
    std::uint64_t name_bytes = std::uint64_t{64} << 20;
};

} // namespace cairn
