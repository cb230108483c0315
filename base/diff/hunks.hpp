#pragma once

#include "diff/elements.hpp"
#include "diff/equality.hpp"

namespace cairn::edit {

/// The elements from `first` up to `end`.
struct Range {
    std::size_t first = 0;
    std::size_t end = 0;

    [[nodiscard]] std::size_t size() const { return end - first; }
};

/// Some elements of one version, and what a later one has in their place.
struct Hunk {
    Range before;
    Range after;
    /// Whether each element stands for the one at its own position. Otherwise nothing is known inside the hunk.
    bool is_in_place = false;

    [[nodiscard]] bool grows() const { return after.size() > before.size(); }
};

/// In order, by exact data alone. Where equal elements leave it open which of them changed, a hunk covers them all.
std::vector<Hunk> find_hunks(const Elements& before, const Elements& after, Equality equality, const Limits& limits);

} // namespace cairn::edit
