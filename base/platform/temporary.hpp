#pragma once

#include <cairn/file_system.hpp>

// Names for files and folders that are being written, and the removal of those that killed processes left.
namespace cairn::platform {

/// These give what no other process or thread is likely to pick.
std::string unique_text();
std::string temporary_name();
inline bool is_temporary_name(std::string_view name) { return name.starts_with(".cairn-") && name.ends_with(".tmp"); }

/// A free name for a temporary file. While this lives, no other save takes the file for abandoned.
struct TemporaryFile {
    FileName name;
    std::unique_ptr<FolderLock> marker;
};

/// Each save locks the first free one of some numbered marker files in its folder, and puts that number into its
/// temporary's name. A marker that is there but isn't locked shows that its save was killed, and only then is the
/// folder listed, to remove the temporaries with that number. Failing to remove them is no reason not to save.
TemporaryFile reserve_temporary(FileSystem& disk, const FileName& folder);

} // namespace cairn::platform
