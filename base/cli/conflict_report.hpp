#pragma once

#include <cairn/merge.hpp>

namespace cairn::cli {

/// Says what each side has in each conflict of `file`, and which lines of a project file would have avoided any.
void tell_of_conflicts(const std::vector<BlockConflict>& conflicts, const std::string& file, MergeOptions::Side winner,
                       Form form);

} // namespace cairn::cli
