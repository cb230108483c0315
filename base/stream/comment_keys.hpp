#pragma once

#include <cairn/block.hpp>

// JSON has no standard comments, so people write keys that start with `//`.
namespace cairn::stream {

/// A copy of the document without those records, and with its origin. Nothing if it has none.
Result<std::optional<Block>> without_comment_keys(View document, const Limits& limits);

} // namespace cairn::stream
