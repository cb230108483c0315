#pragma once

#include "cli/commands.hpp"

namespace cairn::cli {

struct MergedText {
    std::string text{};
    /// Each conflict stands between markers.
    bool has_conflicts = false;
};

/// Merges lines with `git merge-file`, for files that aren't data or can't be read. `command` gives the markers.
Result<MergedText> merge_text(std::string_view base, std::string_view ours, std::string_view theirs,
                              const Merge& command);

} // namespace cairn::cli
