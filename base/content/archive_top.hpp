#pragma once

#include "content/mount.hpp"

namespace cairn::content {

/// The `Mount::tops` of an archive that has no manifest. A folder in it may be wrapping, such as `axes-1.2`, or
/// content, such as `defs`. The game's names tell which, by the rules in docs/content.md. `game` may be null.
Result<std::vector<std::string>> tops_without_manifest(const Mount& archive, const std::shared_ptr<const Mount>& game);

} // namespace cairn::content
