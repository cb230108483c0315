#pragma once

#include <cairn/result.hpp>

#include <string>
#include <string_view>

// What only the `cairn` command needs from the library.
namespace cairn::detail {

/// Whether the path has `[*]` or a condition, so that it may match any number of records. It fails if it is no path.
CAIRN_API Result<bool> is_query(std::string_view path);

struct MergedText {
    std::string text{};
    std::size_t conflicts = 0; ///< Each stands between conflict markers.
};

/// Merges lines, for files that aren't data or can't be read.
CAIRN_API MergedText merge_text(std::string_view base, std::string_view ours, std::string_view theirs);

} // namespace cairn::detail
