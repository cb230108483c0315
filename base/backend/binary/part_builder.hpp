#pragma once

#include "backend/binary/gzip.hpp"
#include "backend/binary/part_format.hpp"
#include "backend/binary/plane_choice.hpp"

#include <vector>

namespace cairn::backend {

/// Collects the areas of one part. It takes all its memory when it is made, so that any thread may then use it.
class PartBuilder {
public:
    /// Which planes deflate searches for repeats. Other skewed planes get only a Huffman code.
    enum class Search : std::uint8_t { sampled_repeats, all_skewed };

    /// `room` is the most that the whole part will take.
    PartBuilder(std::size_t room, int level, Search search, std::pmr::memory_resource* memory);

    void clear();
    void add_plain(Bytes bytes);
    /// Describes the plane in the script, and puts its bytes into one of the other areas.
    void add_plane(Plane plane);
    [[nodiscard]] std::size_t deflated_bytes() const { return deflated_.size(); }

    /// The whole part, to be compressed at `level`. It lasts until `clear`.
    MemberContent finish(PartHeader header, int level);

    detail::Buffer script;

private:
    void add_to_sections(Bytes packed, Section::Coding coding);

    int level_;
    Search search_;
    std::array<std::byte, PartHeader::bytes> header_{};
    detail::Buffer stored_;
    detail::Buffer deflated_;
    std::pmr::vector<Section> sections_;
};

} // namespace cairn::backend
