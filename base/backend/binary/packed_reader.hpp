#pragma once

#include <cairn/block.hpp>

#include "backend/binary/part_format.hpp"

namespace cairn::backend {

/// The header of the part in one of our gzip members. It is stored, so it is read without inflating, and unproven.
std::optional<PartHeader> header_in_member(Bytes member);

/// Inflates and unpacks the members of a packed file side by side, and checks the checksum. Nothing if the file is of
/// another kind, or not as we write it, or damaged; `unpack_content` then reads it, or says what is wrong.
std::optional<detail::Buffer> unpack_members(Bytes file, const LoadOptions& options);

/// How large the inflated content that begins with `start` may be.
Result<std::uint64_t> largest_packed_content(Bytes start, const Limits& limits);

/// The stream in the inflated content of a packed file, with its checksum checked.
Result<detail::Buffer> unpack_content(Bytes content, const LoadOptions& options);

} // namespace cairn::backend
