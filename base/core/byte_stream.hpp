#pragma once

#include <cairn/byte_stream.hpp>
#include <cairn/detail/buffer.hpp>

namespace cairn::core {

/// Reads until `into` is full or the source ends, and says how much came.
Result<std::size_t> read_fully(ByteSource& source, std::span<std::byte> into);

/// Appends to `into` until it holds `size` bytes or the source ends. Memory follows the bytes that really come.
Status read_up_to(ByteSource& source, detail::Buffer& into, std::uint64_t size);

/// Writes all that is left in `source` to `sink`.
Status copy_all(ByteSource& source, ByteSink& sink);

/// The first `size` bytes, or all if there are fewer, in a new buffer that has no room to spare.
Result<detail::Buffer> read_at_most(ByteSource& source, std::uint64_t size, std::pmr::memory_resource* memory);

} // namespace cairn::core
