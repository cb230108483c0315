#pragma once

#include <cairn/text.hpp>

#include <cstdint>
#include <memory>

// Whole-buffer compression of pieces up to a few MiB. The build picks deflate_libdeflate.cpp or deflate_zlib.cpp.
// Any thread may call these.
namespace cairn::backend {

/// Bytes that are compressed without regard to those around them.
struct Section {
    Bytes bytes{};
    /// From 1 to 9, or 0 to store them as they are.
    int level = 0;
    /// False where looking for repeats is a waste of time.
    bool has_repeats = true;
};

constexpr std::size_t deflate_bound(std::size_t size) { return size + size / 8 + 64; }

/// Keeps a compressor's tables from one section to the next. One thread may use it at a time.
class Deflater {
public:
    Deflater();
    Deflater(Deflater&& other) noexcept;
    ~Deflater();

    /// Writes raw deflate blocks into `deflate_bound` bytes, for some bytes and a level above 0. They end on a byte's
    /// edge, and only with `is_last` do they end the data. Returns their size, or 0 if memory ran out.
    std::size_t deflate(const Section& section, bool is_last, std::span<std::byte> output);

private:
    struct State;

    std::unique_ptr<State> state_;
};

/// Whether `member` is exactly one sound gzip member that exactly fills `output`. False too if memory ran out, so
/// only `inflate_in_order` may call data damaged.
bool inflate_member(Bytes member, std::span<std::byte> output);

/// The CRC-32 of `bytes`, continued from that of what came before.
std::uint32_t crc32_of(Bytes bytes, std::uint32_t before = 0);

} // namespace cairn::backend
