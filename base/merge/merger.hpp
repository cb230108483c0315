#pragma once

#include "diff/elements.hpp"
#include "diff/equality.hpp"
#include "diff/grid.hpp"
#include "merge/conflicts.hpp"

namespace cairn::edit {

/// Goes down the three versions, as far as identities lead.
class Merger {
public:
    /// `identified_objects` tells for each shared object whether it has an identity, which pointers to it then have
    /// too.
    Merger(Equality equality, const Limits& bounds, std::vector<GridWidth> widths,
           std::vector<bool> identified_objects = {})
        : are_same(equality), limits(bounds), widths_(std::move(widths)),
          identified_objects_(std::move(identified_objects)) {}

    /// Takes what only one side changed, or both alike. Anything else is a conflict that is yet to be reported.
    [[nodiscard]] Piece take_whole(const Records& records) const;
    /// One record or group that has the same identity in the versions that have it.
    Piece merge(const Records& records);
    /// Fills in the parts of a piece from the children of a list or an array.
    void merge_children(const Records& children, Piece& piece);
    /// Adds `count` elements that have the same identity in all versions, from a position in each on.
    void merge_run(const Versions<const Elements*>& elements, const Versions<std::size_t>& first, std::size_t count,
                   Pieces& into);

    const Equality are_same;
    const Limits& limits;
    /// False while a remedy is tried.
    bool seeks_remedies = true;

private:
    [[nodiscard]] bool points_to_identities(const Records& children) const;
    [[nodiscard]] bool has_stale_grid(const Versions<RecordRef>& lists) const;
    void merge_sequence(const Records& children, Piece& piece);
    void merge_elements(const Sequences& sequences, Piece& piece);
    /// Takes the children as they are, or else makes one conflict of them.
    void take_children(const Records& children, Piece& piece, ConflictKind kind) const;

    std::vector<GridWidth> widths_;
    std::vector<bool> identified_objects_;
    /// The lists, in our version, whose children are being merged, and whether a grid in each was resized in conflict.
    std::map<const RecordRef*, bool> open_lists_;
};

inline Versions<const Elements*> pointers_to(const std::vector<Elements>& versions) {
    return {versions.data(), &versions[1], &versions[2]};
}

inline Records records_at(const Versions<const Elements*>& elements, const Versions<std::size_t>& first,
                          const Versions<std::size_t>& count) {
    return {elements.base->records(first.base, count.base), elements.ours->records(first.ours, count.ours),
            elements.theirs->records(first.theirs, count.theirs)};
}

/// Adds a piece, and joins it to the last one if they need no telling apart.
void add_piece(Pieces& into, Piece piece);
bool has_conflict(const Piece& piece);
/// The id of what shows that the lists may be different objects, so that their fields mustn't be combined.
std::optional<std::string> differing_tag(const Versions<RecordRef>& lists);

/// For elements that all have a label of their own. Nothing if the sides' orders can't be combined.
/// Elements that are runs were split by `repeated`.
std::optional<Pieces> merge_keyed(Merger& merger, const Versions<const Elements*>& elements,
                                  const RepeatedIds& repeated, bool is_set);
/// For elements that nothing but their data tells apart.
Pieces merge_diff3(Merger& merger, const Versions<const Elements*>& elements);
/// For rows of one size.
Pieces merge_grid(Merger& merger, const Versions<Rows>& rows);
/// A key or a grid with which these children would merge without a conflict, or else no rule.
Rules find_remedy(const Merger& merger, const Records& children);

} // namespace cairn::edit
