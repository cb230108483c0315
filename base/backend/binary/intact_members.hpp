#pragma once

#include <cairn/detail/buffer.hpp>
#include <cairn/options.hpp>
#include <cairn/result.hpp>

namespace cairn::backend {

/// A gzip member whose CRC-32 proves its content.
struct IntactMember {
    /// In the file.
    std::size_t start;
    std::size_t end;
    detail::Buffer content;
};

/// Searches a damaged file for members as we write them. One that lies inside a damaged member may be among them.
/// If there are none, the file's first member may be of any kind.
Result<std::vector<IntactMember>> find_intact_members(Bytes file, const LoadOptions& options);

/// Only the first of those that are as we write them, which takes little time and memory.
Result<std::optional<IntactMember>> find_first_intact_member(Bytes file, const LoadOptions& options);

} // namespace cairn::backend
