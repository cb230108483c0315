#pragma once

#include "stream/columns/piece.hpp"
#include "stream/delta/format.hpp"

// Takes two versions of a list or a column apart, one level deep, and finds the parts that stand for the same thing.
namespace cairn::stream::delta {

/// A list, an array or a column inside another; or else a run of values.
struct Part {
    Bytes bytes{};
    std::optional<detail::Piece> container{};
    /// Of a run's values.
    std::size_t width = 1;
    bool holds_codes = false;
};

struct Pair {
    Part before;
    Part after;
    /// The bytes that lead up to the earlier part and belong to no pair, such as its header.
    Bytes gap_before{};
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

/// Each is a list or a column. An array is a column of one.
Pairing pair_parts(const detail::Piece& before, const detail::Piece& after, std::pmr::memory_resource* scratch);

} // namespace cairn::stream::delta
