#pragma once

#include "stream/columns/piece.hpp"

namespace cairn::detail {

/// Packs an array that is written element by element at the end of a buffer. The elements are first written as
/// records. Every so often those are packed into a chunk, so that the record form, which is several times larger,
/// never exists whole. Finishing joins the chunks.
///
/// A function that returns false has given up, as the array would pass `ceiling`.
class ArrayBuilder {
public:
    /// The most that is written before it is packed, unless the elements are very large.
    static constexpr std::size_t chunk_bytes = std::size_t{128} << 10U;
    /// What the caller leaves free at the start of the array's value.
    static constexpr std::size_t head_bytes = count_bytes + 1;

    /// `start` is where the array's value starts in the buffer.
    ArrayBuilder(std::size_t start, std::pmr::memory_resource* scratch)
        : start_(start), records_(start + head_bytes), chunks_(scratch) {}

    [[nodiscard]] std::size_t count() const { return count_; }
    /// Whether to call `pack_chunk` before the next element is written.
    [[nodiscard]] bool has_full_chunk(const Buffer& buffer) const {
        return buffer.size() - records_ >= chunk_bytes && count_ - packed_count_ >= fewest_coded_elements;
    }
    bool pack_chunk(Buffer& buffer, std::uint64_t ceiling);
    void count_element() { ++count_; }
    /// `outer` is the nearest array around this one, if any.
    bool finish(Buffer& buffer, std::uint64_t ceiling, const ArrayBuilder* outer);

private:
    struct Chunk {
        ColumnKind kind;
        std::size_t count;
        std::size_t size;
    };

    [[nodiscard]] std::pmr::memory_resource* scratch() const { return chunks_.get_allocator().resource(); }
    /// Replaces the end of the buffer, where the pieces lie, by their column.
    std::optional<ColumnKind> replace_from(std::size_t from, Pieces& pieces, Buffer& buffer, std::uint64_t ceiling);

    std::size_t start_;
    /// Where the records that aren't packed yet start.
    std::size_t records_;
    std::size_t count_ = 0;
    std::size_t packed_count_ = 0;
    std::pmr::vector<Chunk> chunks_;
};

} // namespace cairn::detail
