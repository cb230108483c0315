#pragma once

#include "patch/patcher.hpp"

namespace cairn::edit {

/// Gives the root of a file with its patches, and always the same one for the same file. It must not move.
using OpenBaseFile = std::function<Result<Node*>(std::string_view name)>;

/// Has each list with a `$base` start as a copy of that base. It fails if the copies would pass the limits.
Status resolve_bases(Node& root, const RuleSet& rules, const OpenBaseFile& open_file, Composition& composition);

} // namespace cairn::edit
