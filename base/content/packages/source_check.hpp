#pragma once

#include <cairn/package.hpp>

#include "content/packages/sources.hpp"

namespace cairn::content {

/// What a check has found out about some sources.
struct SourceCheck {
    std::vector<Error> mistakes;
    /// The names of the files that may go into bundles.
    std::set<std::string> data_files;
    std::size_t schema_count = 0;
    /// The files and the folders of the sources, and of the game and the add-ons that they were checked with.
    std::set<std::string> inputs;
};

/// Checks them as a game would find them once they are shipped. It fails where the check can't be made.
Result<SourceCheck> check_sources(const std::shared_ptr<Sources>& sources, Projects& projects,
                                  const PackageOptions& options, const ProjectCheckOptions& checking);

} // namespace cairn::content
