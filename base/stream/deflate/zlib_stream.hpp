#pragma once

#include <cairn/text.hpp>

#include <algorithm>

#define ZLIB_CONST
#include <zlib.h>

namespace cairn::stream {

inline constexpr int gzip_window = MAX_WBITS + 16;
/// zlib's lengths have 32 bits.
inline constexpr std::size_t longest_zlib_step = std::size_t{1} << 30;

/// Runs `crc32` or `adler32` over any length. Their forms for a `size_t` are missing on Android before API 28.
inline std::uint32_t run_checksum(uLong (*step)(uLong, const Bytef*, uInt), Bytes bytes, std::uint32_t before) {
    uLong sum = before;
    while (!bytes.empty()) {
        const std::size_t size = std::min(bytes.size(), longest_zlib_step);
        sum = step(sum, reinterpret_cast<const Bytef*>(bytes.data()), static_cast<uInt>(size));
        bytes = bytes.subspan(size);
    }
    return static_cast<std::uint32_t>(sum);
}

/// Runs `deflate` or `inflate` once, and takes what it used off the front of both buffers.
inline int run_zlib(int (*step)(z_streamp, int), z_stream& stream, int flush, Bytes& input,
                    std::span<std::byte>& output) {
    const auto offered = static_cast<uInt>(std::min(input.size(), longest_zlib_step));
    const auto room = static_cast<uInt>(std::min(output.size(), longest_zlib_step));
    stream.next_in = reinterpret_cast<const Bytef*>(input.data());
    stream.avail_in = offered;
    stream.next_out = reinterpret_cast<Bytef*>(output.data());
    stream.avail_out = room;
    const int result = step(&stream, flush);
    input = input.subspan(offered - stream.avail_in);
    output = output.subspan(room - stream.avail_out);
    return result;
}

} // namespace cairn::stream
