#pragma once

#include <cairn/notice.hpp>
#include <cairn/root.hpp>

namespace cairn::content {

/// Whether a file is meant to be a zip archive, by its name or its first bytes.
Result<bool> is_archive(FileSystem& disk, const FileName& file);

/// Reads the archive's list of files, and keeps it open. `notices` hears of the entries that are left out.
Result<std::shared_ptr<Root>> open_archive(std::unique_ptr<RandomAccessFile> file, const FileName& name,
                                           const RootLimits& limits, const NoticeSink& notices);

Error too_many_entries(const RootLimits& limits);

} // namespace cairn::content
