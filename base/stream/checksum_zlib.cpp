#include "stream/checksum.hpp"

#include "stream/deflate/zlib_stream.hpp"

namespace cairn::stream {

std::uint32_t checksum(Bytes bytes, std::uint32_t before) { return run_checksum(adler32, bytes, before); }

} // namespace cairn::stream
