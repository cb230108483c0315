#pragma once

#include "content/library.hpp"

// Patches and manifests that their names or their places keep from having an effect.
namespace cairn::content {

/// For a patch that has no file in its own root or below. It fails unless the patch's conditions allow for that.
/// `higher_file` is a file of that name in a higher root, or null. It says whether the conditions on add-ons hold.
Result<bool> check_idle_patch(const Library& library, const Holding& patch, const Holding* higher_file);

/// Each such mistake in a library that has an index, sorted by file.
std::vector<Error> find_misplaced_files(const Library& library);

} // namespace cairn::content
