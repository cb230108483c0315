#pragma once

#include <cairn/text.hpp>

namespace cairn::backend {

/// The room that `write_huffman_block` needs.
constexpr std::size_t huffman_block_bound(std::size_t size) { return size + size / 2 + 320; }

/// Writes a deflate block that codes each byte by itself, which is several times as fast as a search for repeats.
/// libdeflate has no such mode, and can't leave its data open for further blocks. This block isn't the last, and ends
/// on a byte's edge. `bytes` holds from one byte to 1 MiB. Returns the size that was written.
std::size_t write_huffman_block(Bytes bytes, std::byte* to);

} // namespace cairn::backend
