#include "stream/checksum.hpp"

#include "stream/deflate/zlib_stream.hpp"

namespace cairn::stream {

std::uint32_t checksum(Bytes bytes, std::uint32_t before) {
    if (bytes.empty()) return before; // zlib takes a null pointer as a request for the starting value.
    return static_cast<std::uint32_t>(adler32_z(before, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

} // namespace cairn::stream
