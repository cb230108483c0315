#pragma once

#include <cairn/text.hpp>

#include <cstdint>
#include <memory>

// Whole-buffer compression. The build picks deflate_libdeflate.cpp or deflate_zlib.cpp. Any thread may call these.
namespace cairn::stream {

/// Deflated data never stands for more than this many times its size.
inline constexpr std::uint64_t best_deflate_ratio = 1032;

constexpr std::size_t deflate_bound(std::size_t size) { return size + size / 8 + 64; }

/// Keeps a compressor's tables from one call to the next. One thread may use it at a time.
class Deflater {
public:
    Deflater();
    Deflater(Deflater&& other) noexcept;
    ~Deflater();

    /// Writes the last blocks of raw deflate data into `deflate_bound` bytes, at a level from 1 to 9.
    /// Returns their size, or 0 if memory ran out.
    std::size_t deflate(Bytes bytes, int level, std::span<std::byte> output);

private:
    struct State;

    std::unique_ptr<State> state_;
};

enum class Wrapper : std::uint8_t { none, gzip };
enum class Inflated : std::uint8_t { exactly, malformed, out_of_memory };

/// Inflates data that must end where `deflated` does, and must fill `output`. With gzip, that is one member.
Inflated inflate_whole(Bytes deflated, Wrapper wrapper, std::span<std::byte> output);

/// The CRC-32 of `bytes`, continued from that of what came before.
std::uint32_t crc32_of(Bytes bytes, std::uint32_t before = 0);

} // namespace cairn::stream
