#pragma once

#include "stream/columns/piece.hpp"

namespace cairn::detail {

/// Format 1 has no dictionaries and no unions.
enum class Format : std::uint8_t { one = 1, two = 2 };

/// Packs elements into the columns that a format chooses for them, whatever layout they come in.
/// It reads bytes that its caller keeps alive, and appends to `result`.
class Packer {
public:
    /// It gives up once the result would pass `ceiling`, and then the result is of no use.
    Packer(Buffer& output, Format format, std::uint64_t ceiling, std::pmr::memory_resource* scratch)
        : result(output), format_(format), ceiling_(ceiling), scratch_(scratch) {}

    /// Appends one column of at least one element, and returns its kind.
    ColumnKind pack(Pieces& pieces);
    ColumnKind pack(const Column& column);
    /// The same for elements of one shape, which never make a union.
    ColumnKind pack_branch(Pieces& pieces);
    /// Appends a record's value, with every array in it packed anew.
    void append_repacked(const Value& value);

    /// Makes `piece` a column of records, which `pieces` owns.
    void unpack(Piece& piece, Pieces& pieces);
    /// Appends unset bytes. Null if that means giving up.
    std::byte* extend(std::uint64_t size);

    [[nodiscard]] bool has_given_up() const { return has_given_up_ || result.size() > ceiling_; }
    [[nodiscard]] std::pmr::memory_resource* scratch() const { return scratch_; }

    Buffer& result;

private:
    ColumnKind pack_as(ColumnKind kind, Pieces& pieces);
    void split_mixed_columns(Pieces& pieces);

    Format format_;
    std::uint64_t ceiling_;
    std::pmr::memory_resource* scratch_;
    /// The size of the records that are unpacked at this moment.
    std::uint64_t unpacked_bytes_ = 0;
    bool has_given_up_ = false;
};

} // namespace cairn::detail
