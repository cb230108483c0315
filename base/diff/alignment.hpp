#pragma once

#include "diff/elements.hpp"
#include "diff/subsequence.hpp"

namespace cairn::edit {

/// Which elements of two versions of a sequence are likeliest to be the same one. It only words a diff: no merge goes
/// by it.
class Alignment {
public:
    /// It borrows both.
    Alignment(const Elements& earlier, const Elements& later);

    [[nodiscard]] bool is_removed(std::size_t origin) const { return forward[origin] == unmatched; }

    /// Removed and added elements that differ in nothing but their id or their key.
    [[nodiscard]] Pairs renames() const;

    const Elements& before;
    const Elements& after;
    /// For each element of one version, its position in the other, or `unmatched`.
    std::vector<Position> forward;
    std::vector<Position> backward;
    /// For each element of `before` that is matched: whether it is out of order with the rest, and whether its data
    /// differs.
    std::vector<bool> has_moved;
    std::vector<bool> has_changed;
    /// The positions of the unmatched ones, in order.
    std::vector<Position> removed;
    std::vector<Position> added;

private:
    void match(Pair pair);
    void match_by_label();
    void match_the_rest();
    void find_moves();
    void find_changes();
};

} // namespace cairn::edit
