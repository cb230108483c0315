#pragma once

#include <cairn/text.hpp>

#include <cstdint>

// Whole-buffer compression of pieces up to a few MiB. The build picks deflate_libdeflate.cpp or deflate_zlib.cpp.
// Any thread may call these.
namespace cairn::backend {

constexpr std::size_t deflate_bound(std::size_t size) { return size + size / 8 + 1024; }

/// Raw deflate into `deflate_bound` bytes. Returns the size, or 0 if memory ran out.
std::size_t deflate_piece(Bytes input, std::span<std::byte> output, int level);

/// Whether `member` is exactly one sound gzip member that exactly fills `output`.
bool inflate_member(Bytes member, std::span<std::byte> output);

std::uint32_t crc32_of(Bytes bytes);

} // namespace cairn::backend
