#pragma once

#include "diff/alignment.hpp"
#include "merge/versions.hpp"

#include <map>
#include <set>

namespace cairn::edit {

/// One side's elements, seen against the base's.
struct SideEdits : Alignment {
    SideEdits(const Elements& base, const Elements& own);

    /// What became of an element of the base. It is empty if that was removed.
    [[nodiscard]] Stretch version_of(std::size_t origin) const;
    [[nodiscard]] bool has_touched(std::size_t origin) const { return !is_intact(origin) || has_moved[origin]; }
    [[nodiscard]] std::span<const Position> placed_before(std::size_t origin) const;

    /// The elements that it added or moved, by the position in the base that they stand before.
    std::map<std::size_t, std::vector<Position>> placed;
    std::map<Position, std::size_t> gap_of;

    /// For an addition, the other side's that stands for the same thing.
    std::map<Position, Position> twin_of;
    /// Additions that the other side has too, but not in the same company or place.
    std::map<Position, Position> double_of;
    /// Elements that may be one that counts as removed by both sides, with the origin of that.
    std::map<Position, Position> survivor_of;
    /// By origin, the elements that it renamed and the other side changed. Their conflict stands at the origin.
    std::map<std::size_t, Position> edited_renames;
    std::set<Position> placed_at_origin;
};

/// Fills in what the two sides' edits say about one another.
void compare_edits(SideEdits& ours, SideEdits& theirs);

} // namespace cairn::edit
