#pragma once

#include <cairn/merge.hpp>

#include "diff/grid.hpp"
#include "document/assembly.hpp"
#include "merge/moves.hpp"

namespace cairn::edit {

/// Why the children of a list or an array can't be merged one by one. Nothing if they were.
using Obstacle = std::optional<std::string>;

/// Where at most one side changed the record's data, or both changed it alike: the side whose data is the result.
std::optional<Side> side_with_the_only_change(const Versions<Item>& records);

/// Takes the place of a bare value that two ancestors disagree on, and equals no real value. If the base's value were
/// kept instead, a side that went back to it would seem unchanged, and the other side would win without a conflict.
Assembly disputed_value(std::string_view id);

/// One run of a merge. Its functions add their result to `into`.
class Merger {
public:
    Merger(const MergeOptions& merge_options, std::span<const GridWidth> widths)
        : options(merge_options), widths_(widths) {}

    /// A record that all three have, or a group.
    void merge(const Versions<Stretch>& records, Assembly& into);
    /// After an obstacle, `into` is of no use.
    Obstacle merge_children(const Versions<Stretch>& children, Assembly& into);
    /// Records that only one side changed or added. Moves inside them are still followed.
    void take(const Stretch& records, Assembly& into);
    /// Equal records that both sides added.
    void fold(const Versions<Stretch>& twins, Assembly& into);

    /// A version that lacks the records has an empty stretch.
    void report(std::string reason, const Versions<Stretch>& records);
    /// Adds the winner's records, or else both sides' between markers.
    /// With `id`, each version has one record, which is added under that id, as it may have moved.
    void settle(const Versions<Stretch>& records, Assembly& into, std::optional<std::string_view> id = {}) const;
    /// `report`, and then `settle`.
    void conflict(std::string reason, const Versions<Stretch>& records, Assembly& into);
    void note(const Item& place, std::string text);

    const MergeOptions& options;
    std::vector<BlockConflict> conflicts;
    std::vector<Notice> notices;
    std::vector<Departure> departures;
    /// In the base, the key records of groups that both sides lack.
    std::vector<Item> departed_groups;

private:
    /// As `merge`, for one record that gets this id.
    void merge_record(const Versions<Item>& records, std::string_view id, Assembly& into);
    void find_departures(const Versions<Item>& records);
    Obstacle merge_sequence(const Versions<Stretch>& children, Assembly& into);
    [[nodiscard]] bool can_match_numbers(const Versions<Cells>& numbers) const;
    void copy(const Item& record, std::string_view id, Assembly& into);
    void arrive(const Item& record, Move& move, Assembly& into);

    std::span<const GridWidth> widths_;
    /// The lists, in our version, whose children are being merged.
    std::vector<const Item*> open_;
    /// A conflict over a grid's size becomes an obstacle for the open list that holds the grid's width.
    std::map<const Item*, std::string> passed_up_;
};

/// Merges children that are matched by their ids, their keys or their data.
Obstacle merge_elements(Merger& merger, const Versions<Stretch>& children, Assembly& into);
/// The same for the records of one group.
void merge_groups(Merger& merger, const Versions<Stretch>& groups, Assembly& into);

/// Merges cells by their position. Conflicts come as areas, with markers around whole rows of a grid.
Obstacle merge_cells(Merger& merger, const Versions<Rows>& rows, Assembly& into);

} // namespace cairn::edit
