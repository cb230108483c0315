#include "backend/binary/deflate.hpp"

#include "backend/binary/zlib_stream.hpp"

namespace cairn::backend {

std::size_t deflate_piece(Bytes input, std::span<std::byte> output, int level) {
    constexpr int default_memory_level = 8;
    z_stream stream{};
    if (deflateInit2(&stream, level, Z_DEFLATED, -MAX_WBITS, default_memory_level, Z_DEFAULT_STRATEGY) != Z_OK)
        return 0;
    const std::size_t room = output.size();
    const int result = run_zlib(deflate, stream, Z_FINISH, input, output);
    deflateEnd(&stream);
    return result == Z_STREAM_END ? room - output.size() : 0;
}

bool inflate_member(Bytes member, std::span<std::byte> output) {
    z_stream stream{};
    if (inflateInit2(&stream, gzip_window) != Z_OK) return false;
    const int result = run_zlib(inflate, stream, Z_FINISH, member, output);
    inflateEnd(&stream);
    return result == Z_STREAM_END && member.empty() && output.empty();
}

std::uint32_t crc32_of(Bytes bytes) {
    return static_cast<std::uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

} // namespace cairn::backend
