#pragma once

#include "stream/columns/piece.hpp"

// The format's rules for choosing a column's kind. The elements alone decide, so that equal data has equal bytes.
namespace cairn::detail {

/// The kind that format 1 gives these elements. Format 2 may put a dictionary or a union in its place.
ColumnKind plain_kind(std::span<const Piece> pieces);

/// False only where elements of that plain kind are sure not to make a union.
bool may_be_union(ColumnKind plain, std::span<const Piece> pieces);

/// Numbers the shapes of elements. A shape is a type; for a list, also its ids and the value of a leading `$type`.
class ShapeTable {
public:
    explicit ShapeTable(std::pmr::memory_resource* memory) : shapes_(memory), key_(memory) {}

    /// The number of a piece's one shape, or `StringTable::full`.
    std::size_t add(const Piece& piece);
    [[nodiscard]] std::size_t size() const { return shapes_.size(); }
    /// Whether `count` elements of these shapes make a union.
    [[nodiscard]] bool makes_union(std::size_t count) const;

private:
    StringTable shapes_;
    Buffer key_;
    bool has_null_ = false;
};

/// Whether all the piece's elements have the same shape.
bool has_one_shape(const Piece& piece);
/// Whether each of a union's branches has one shape, and no two have the same.
bool has_one_branch_for_each_shape(const Column& column, std::pmr::memory_resource* memory);

/// False only where every array in the value has the kinds that format 2 chooses.
bool needs_repacking(const Value& value, std::pmr::memory_resource* memory);

} // namespace cairn::detail
