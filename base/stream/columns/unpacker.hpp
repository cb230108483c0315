#pragma once

#include "stream/columns/piece.hpp"

namespace cairn::detail {

class Layout;

/// A position in one column, and in each of the columns inside it.
struct Lane {
    Lane(std::string_view field_id, const Column& values_of_lane, std::pmr::memory_resource* memory);

    /// Takes bytes from the run that the column starts with.
    Bytes take(std::size_t size) { return {std::exchange(next, next + size), size}; }

    std::string_view id;
    Column column;
    const Layout* layout;
    const std::byte* next;
    /// In a column of strings or blobs, where the next one's bytes are.
    const std::byte* content = nullptr;
    /// Fields, branches, or the arrays' elements.
    std::pmr::vector<Lane> children;
    /// A dictionary's values, once they are needed.
    std::pmr::vector<Bytes> values;
};

/// Turns columns back into elements. An array that is cut out of a column keeps that column's kinds, so that it is
/// never much larger than the stream.
class Unpacker {
public:
    explicit Unpacker(Buffer& output) : result(output) {}

    Value next(Lane& lane);
    ColumnKind slice(Lane& lane, std::size_t count);
    /// Appends the lane's next value as a record.
    void append_record(std::string_view id, Lane& lane);

    Buffer& result;
    /// Whether a slice left records that are all alike, which a valid stream must hold as a column.
    bool needs_repacking = false;
};

} // namespace cairn::detail
