#include "stream/checksum.hpp"

#include <libdeflate.h>

namespace cairn::stream {

std::uint32_t checksum(Bytes bytes, std::uint32_t before) {
    if (bytes.empty()) return before; // libdeflate takes a null pointer as a request for the starting value.
    return libdeflate_adler32(before, bytes.data(), bytes.size());
}

} // namespace cairn::stream
