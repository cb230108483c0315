#pragma once

#include "backend/binary/deflate.hpp"
#include "backend/binary/part_format.hpp"
#include "backend/binary/plane_choice.hpp"

#include <vector>

namespace cairn::backend {

/// Collects the areas of one part. It takes all its memory when it is made, so that any thread may then use it.
class PartBuilder {
public:
    /// `room` is the most that any one area will hold.
    PartBuilder(std::size_t room, int level, std::pmr::memory_resource* memory);

    void clear();
    void add_plain(Bytes bytes);
    /// Describes the plane in the script, and puts its bytes into one of the other areas.
    void add_plane(Plane plane);
    /// Has the compressor look for repeats in all planes so far, though their samples showed none.
    void expect_repeats();
    [[nodiscard]] std::size_t deflated_bytes() const { return deflated_.size(); }

    /// The whole part, to be compressed at the given levels. It lasts until `clear`.
    std::span<const Section> finish(PartHeader header, int level_for_planes, int level_for_script);

    detail::Buffer script;

private:
    int level_;
    std::array<std::byte, PartHeader::bytes> header_{};
    detail::Buffer stored_;
    detail::Buffer deflated_;
    std::pmr::vector<Section> sections_;
};

} // namespace cairn::backend
