#pragma once

#include <cairn/block.hpp>

#include "stream/types.hpp"

namespace cairn::stream {

enum class Dialect : std::uint8_t { canonical, classic };

/// Checks untrusted bytes against the format, in linear time and without allocating.
Result<Dialect> validate(Bytes stream, const Limits& limits);

/// Validates `stream`, which lies in `storage`, and makes it a block without a copy unless it is classic.
Result<Block> adopt(detail::Buffer storage, Bytes stream, const LoadOptions& options);

} // namespace cairn::stream
