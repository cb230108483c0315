#pragma once

#include <cairn/addons.hpp>

#include "content/mount.hpp"

namespace cairn::content {

/// Fails unless a manifest may have this id.
Status check_addon_id(std::string_view id);

/// Errors name the file `name`.
Result<AddonManifest> parse_manifest(ByteSource& source, const std::string& name);

/// The add-on in a directory that exists, with the manifest at its top if it has one.
Addon addon_in(const Mount& mount);
/// An add-on that has only its directory's name.
Addon bare_addon(const FileName& directory, Status health = {});

} // namespace cairn::content
