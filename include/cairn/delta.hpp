#pragma once

#include <cairn/block.hpp>

#include <vector>

// For many similar states of a game: a rewind, a replay, or the messages of a server. Any thread may call these.
namespace cairn {

/// A 64-bit hash of the data, to find out whether two machines have the same. Views that compare equal have the same
/// digest, on every platform and in every release. It is xxHash's XXH3, which doesn't resist cheating.
/// It fails as `limit` on a stream in an unusual layout that can't be brought into the usual one within the limits.
CAIRN_API Result<std::uint64_t> digest(View view, const Limits& limits = {});

/// What turns `before` into `after`, for any two streams. Its size follows what changed, and the time follows the size
/// of the streams. It fails only if `after` is past the limits.
CAIRN_API Result<std::vector<std::byte>> make_delta(View before, View after, const Limits& limits = {});

/// The stream that the delta was made for. It fails as `unmatched` unless `before` has the data that it was made from.
/// A small delta can stand for a large stream, so lower `limits.stream_bytes` for strangers.
/// `memory` must outlive the block.
CAIRN_API Result<Block> apply_delta(View before, Bytes delta, const Limits& limits = {},
                                    std::pmr::memory_resource* memory = nullptr);

} // namespace cairn
