#pragma once

#include <cairn/file_system.hpp>
#include <cairn/slots.hpp>

#include "core/text.hpp"

namespace cairn::game {

inline constexpr const char* manifest_name = "manifest.data";
inline constexpr const char* files_folder = "files";

struct ListedFile {
    std::string name{};
    std::uint64_t size = 0;
    /// Not CRC-32, which the CRC inside a gzip member cancels out.
    std::uint64_t fnv1a = core::hash_start;
};

/// What makes a folder of files one version of a slot.
struct Manifest {
    SlotMetadata metadata{};
    std::vector<ListedFile> files{};
};

Status write_manifest(const Manifest& manifest, ByteSink& sink, const SlotOptions& options);
Result<Manifest> read_manifest(FileSystem& disk, const FileName& version, const Limits& limits);

/// Whether each file is there and has its size. It reads none of them.
Status check_sizes(FileSystem& disk, const FileName& version, const Manifest& manifest);
/// Reads them all. `take`, if given, gets each piece with its file's index.
Status check_contents(FileSystem& disk, const FileName& version, const Manifest& manifest, const Progress& progress,
                      const std::function<void(std::size_t, Bytes)>& take = {});

/// Whether an error shows that the data is bad, as opposed to out of this build's reach, or unreadable just now.
bool shows_damage(const Error& error);
/// Whether an earlier version may be loaded in place of one that gave this error.
bool allows_fallback(const Error& error);

} // namespace cairn::game
