#pragma once

#include <cairn/merge.hpp>

#include "diff/grid.hpp"
#include "document/nodes.hpp"
#include "merge/moves.hpp"

namespace cairn::edit {

/// Why the children of a list or an array can't be merged one by one. Nothing if they were.
using Obstacle = std::optional<std::string>;

/// Where at most one side changed the record's data, or both changed it alike: the side whose data is the result.
std::optional<Side> side_with_the_only_change(const Versions<RecordRef>& records);

/// Takes the place of a bare value that two ancestors disagree on, and equals no real value. If the base's value were
/// kept instead, a side that went back to it would seem unchanged, and the other side would win without a conflict.
Node disputed_value(std::string_view id);

/// Adds the children that each function adds, between conflict markers. At least one must add some.
void add_conflict(Node& into, const std::function<void()>& add_ours, const std::function<void()>& add_theirs);

/// One run of a merge. Its functions add their result to `into`.
class Merger {
public:
    Merger(const MergeOptions& merge_options, std::span<const GridWidth> widths)
        : options(merge_options), widths_(widths) {}

    /// A record that all three have, or a group.
    void merge(const Versions<Stretch>& records, Node& into);
    /// After an obstacle, `into` is of no use.
    Obstacle merge_children(const Versions<Stretch>& children, Node& into);
    /// Records that only one side changed or added. Moves inside them are still followed.
    void take(const Stretch& records, Node& into);
    /// Equal records that both sides added.
    void fold(const Versions<Stretch>& twins, Node& into);

    /// A version that lacks the records has an empty stretch.
    void report(std::string reason, const Versions<Stretch>& records);
    /// Adds the winner's records, or else both sides' between markers.
    /// With `id`, each version has one record, which is added under that id, as it may have moved.
    void settle(const Versions<Stretch>& records, Node& into, std::optional<std::string_view> id = {}) const;
    /// `report`, and then `settle`.
    void conflict(std::string reason, const Versions<Stretch>& records, Node& into);
    void note(const RecordRef& place, std::string text);

    const MergeOptions& options;
    std::vector<BlockConflict> conflicts;
    std::vector<Notice> notices;
    std::vector<Departure> departures;
    /// In the base, the key records of groups that both sides lack.
    std::vector<RecordRef> departed_groups;

private:
    /// As `merge`, for one record that gets this id.
    void merge_record(const Versions<RecordRef>& records, std::string_view id, Node& into);
    void find_departures(const Versions<RecordRef>& records);
    Obstacle merge_sequence(const Versions<Stretch>& children, Node& into);
    [[nodiscard]] bool can_match_numbers(const Versions<Cells>& numbers) const;
    void copy(const RecordRef& record, std::string_view id, Node& into);
    void arrive(const RecordRef& record, Move& move, Node& into);

    std::span<const GridWidth> widths_;
    /// The lists, in our version, whose children are being merged.
    std::vector<const RecordRef*> open_;
    /// A conflict over a grid's size becomes an obstacle for the open list that holds the grid's width.
    std::map<const RecordRef*, std::string> passed_up_;
};

/// Merges children that are matched by their ids, their keys or their data.
Obstacle merge_elements(Merger& merger, const Versions<Stretch>& children, Node& into);
/// The same for the records of one group.
void merge_groups(Merger& merger, const Versions<Stretch>& groups, Node& into);

/// Merges cells by their position. Conflicts come as areas, with markers around whole rows of a grid.
Obstacle merge_cells(Merger& merger, const Versions<Rows>& rows, Node& into);

} // namespace cairn::edit
