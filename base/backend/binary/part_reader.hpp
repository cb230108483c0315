#pragma once

#include "backend/binary/part_format.hpp"
#include "stream/columns/landmarks.hpp"

namespace cairn::backend {

/// Fills `range`, of `header.size` bytes, from the `header.part_size()` bytes of `part`. False if they break the
/// format. It allocates nothing.
bool unpack_part(const PartHeader& header, Bytes part, std::byte* range);

/// The landmarks of a part that `unpack_part` accepts. Their headers lie in `part`.
std::vector<stream::Landmark> landmarks_of(const PartHeader& header, Bytes part);

} // namespace cairn::backend
