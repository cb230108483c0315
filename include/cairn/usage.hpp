#pragma once

#include <cairn/view.hpp>

namespace cairn {

/// The room that the records at one path take in a stream, before compression.
struct Usage {
    /// Empty for the root, and for all the anonymous records or elements of a parent together.
    std::string id{};
    std::uint64_t bytes = 0; ///< Those of the children included.
    std::uint64_t records = 0;
    std::vector<Usage> children{}; ///< Largest first.
    /// The kinds of the columns that hold these records, such as "float", "dictionary" or "union". Empty outside
    /// arrays.
    std::vector<std::string> kinds{};
};

CAIRN_API Usage usage_of(View view);

} // namespace cairn
