#pragma once

#include "stream/columns/piece.hpp"
#include "stream/delta/alignment.hpp"
#include "stream/delta/format.hpp"

#include <memory>

// Takes two versions of a list or a column apart, one level deep, and finds the parts that stand for the same thing.
namespace cairn::stream::delta {

/// What a part is to the list or the column around it.
enum class Role : std::uint8_t { values, lengths, counts, codes, content, elements, field, branch, record };

/// A list, an array or a column inside another; or else a run of values.
struct Part {
    Role role{};
    Bytes bytes{};
    /// An array is a column of one.
    std::optional<detail::Piece> container{};
    /// Of a run's values.
    std::size_t width = 1;
};

struct Pair {
    Part before;
    Part after;
    /// The bytes that lead up to the earlier part and belong to no pair, such as its header.
    Bytes gap_before{};
    /// Of the parts' rows or values. Null where the columns around them don't tell.
    std::shared_ptr<const Alignment> rows{};
};

struct Pairing {
    /// In the order of the later version.
    std::vector<Pair> pairs;
    /// What follows the last paired part of the earlier version.
    Bytes rest_before;
    /// For a dictionary or a union: what became of each old code. Codes are numbered by first occurrence, so a change
    /// to one element can renumber them all. Empty where none changed.
    std::vector<std::byte> new_codes;
};

/// Both parts of `whole` are containers.
Pairing pair_parts(const Pair& whole, std::pmr::memory_resource* scratch);

} // namespace cairn::stream::delta
