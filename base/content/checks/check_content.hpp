#pragma once

#include <cairn/project_check.hpp>

#include "content/checks/projects.hpp"

namespace cairn::content {

/// As the public `check_content`, for a library that has an index.
Result<std::vector<Error>> check_library(const Library& library, Projects& projects,
                                         const ProjectCheckOptions& options);

} // namespace cairn::content
