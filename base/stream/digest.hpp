#pragma once

#include <cairn/text.hpp>

#include <cstdint>

namespace cairn::stream {

/// XXH3 with 64 bits and no seed.
std::uint64_t digest_of_bytes(Bytes bytes);

} // namespace cairn::stream
