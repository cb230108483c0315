#pragma once

#include <cstddef>
#include <cstdint>

namespace cairn {

/// Bounds on what is read and written. Writing obeys them too, so whatever was saved can be loaded.
struct Limits {
    /// Levels of lists and arrays below the root. Each level costs stack, so raise it with care.
    std::size_t depth = 128;
    /// The size of a stream. The format allows 4 GiB - 1 at most.
    std::uint64_t stream_bytes = std::uint64_t{1} << 30;
    /// The size of a stream's XML, JSON or classic form, which can be far larger than its packed arrays.
    std::uint64_t expanded_bytes = std::uint64_t{8} << 30;
    /// Memory for the document or the structs made from one stream.
    std::uint64_t memory_bytes = std::uint64_t{sizeof(std::size_t) > 4 ? 4 : 1} << 30;
    /// The size of a configuration file.
    std::uint64_t config_bytes = std::uint64_t{16} << 20;

    friend bool operator==(const Limits&, const Limits&) = default;
};

} // namespace cairn
