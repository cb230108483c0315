#pragma once

#include <cairn/text.hpp>
#include <cairn/type.hpp>

#include <memory_resource>
#include <optional>
#include <vector>

namespace cairn::backend {

/// About how much of the stream one part holds.
inline constexpr std::size_t usual_part_range = std::size_t{256} << 10U;

struct Segment {
    Bytes bytes{};
    /// Of the values, if they are a run to be filtered.
    std::optional<Type> type{};
};

/// Of one or more neighbours.
inline Bytes bytes_of_all(std::span<const Segment> segments) {
    return {segments.front().bytes.data(), segments.back().bytes.data() + segments.back().bytes.size()};
}

/// A valid stream, cut into parts and those into segments. A large column has parts to itself, so that damage to one
/// costs no other column.
class Partition {
public:
    Partition(Bytes stream, std::pmr::memory_resource* memory);

    /// Where each part starts in the stream.
    [[nodiscard]] std::span<const std::size_t> starts() const { return starts_; }
    [[nodiscard]] std::span<const Segment> segments() const { return segments_; }
    [[nodiscard]] std::span<const Segment> segments_of(std::size_t part) const;
    /// Of all the runs together.
    [[nodiscard]] std::size_t run_bytes() const { return run_bytes_; }

private:
    class Cutter;

    std::pmr::vector<Segment> segments_;
    std::pmr::vector<std::size_t> starts_;
    std::pmr::vector<std::size_t> first_segments_;
    std::size_t run_bytes_ = 0;
};

} // namespace cairn::backend
