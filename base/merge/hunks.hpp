#pragma once

#include "diff/elements.hpp"
#include "merge/equality.hpp"

namespace cairn::edit {

/// The elements from `first` up to `end`.
struct Range {
    std::size_t first = 0;
    std::size_t end = 0;

    [[nodiscard]] std::size_t size() const { return end - first; }
};

/// Some of the base's elements, and what a side has in their place.
struct Hunk {
    Range before;
    Range after;
    /// Whether each element stands for the one at its own position. Otherwise nothing is known inside the hunk.
    bool is_in_place = false;

    [[nodiscard]] bool grows() const { return after.size() > before.size(); }
};

/// Whether an element that was moved past others is a hunk at each of its places, or one hunk with all that it passed.
enum class Moved : std::uint8_t { apart, with_passed };

struct Hunks {
    /// In order. Where equal elements leave it open which of them changed, a hunk covers them all.
    std::vector<Hunk> all;
    bool has_moves = false;
};

Hunks find_hunks(const Elements& before, const Elements& after, Equality equality, const Limits& limits, Moved moved);

} // namespace cairn::edit
