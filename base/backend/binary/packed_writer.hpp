#pragma once

#include <cairn/byte_stream.hpp>
#include <cairn/options.hpp>

#include "backend/binary/partition.hpp"

namespace cairn::backend {

/// Writes a gzip member for each part of `stream`. At level 0 nothing is filtered.
Status write_packed(Bytes stream, const Partition& partition, ByteSink& sink, const SaveOptions& options);

} // namespace cairn::backend
