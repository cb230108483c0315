#pragma once

#include <cairn/project_check.hpp>

// Turns a folder of sources into the zip archive that a game ships. See docs/shipping.md.
namespace cairn {

struct PackageOptions {
    /// For an add-on: the game's directory, and the add-ons below it, with which it is checked.
    FileName game{};
    std::vector<FileName> addons{};
    /// Gets every mistake. The call fails with the first.
    std::function<void(const Error&)> mistakes{};
    /// Whether it may replace a file that is no package.
    bool force = false;

    MissingVersion missing_version = MissingVersion::oldest_if_saved;
    /// Is told how many steps are done. There are a few for each file.
    std::function<void(std::size_t done, std::size_t total)> progress{};
    NoticeSink notices{};
    Limits limits{};
    FileSystem* file_system = nullptr;
};

struct PackageReport {
    std::size_t file_count = 0;
    /// How many of the files were checked by a schema, and how many are in bundles.
    std::size_t schema_count = 0;
    std::size_t bundled_count = 0;
    /// The files and the folders that it depends on, for a build system.
    std::vector<FileName> inputs{};
};

/// Checks the sources as `check_content` does, and replaces `package` atomically unless there is a mistake. It leaves
/// out names that start with a dot. With one build of Cairn, the same sources give the same bytes.
/// It needs the feature `zip`, and holds all the data files and the largest other file in memory.
CAIRN_API Result<PackageReport> build_package(const FileName& sources, const FileName& package,
                                              const PackageOptions& options = {});

} // namespace cairn
