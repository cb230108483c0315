#pragma once

#include <cairn/block_merge.hpp>

#include "edit/versions.hpp"

namespace cairn::edit {

/// As `cairn::merge`, but it checks neither the limits of what it is given nor whether the rules match anything.
Result<MergedDocument> merge_documents(const Versions<const BlockDocument*>& documents, const MergeOptions& options);

} // namespace cairn::edit
