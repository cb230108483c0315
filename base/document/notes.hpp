#pragma once

#include <cairn/result.hpp>
#include <cairn/xml_notes.hpp>

#include "stream/columns/cells.hpp"

#include <map>

namespace cairn::edit {

using stream::Cell;
using stream::Cells;
using stream::Value;

struct Move;

/// What is known about a record beside its data, and about those of its children that have any such thing.
struct Notes {
    std::vector<Comment> comments{};
    /// Set by a merge where the record has left its parent, or come from another one.
    Move* move = nullptr;
    /// By position.
    std::map<std::size_t, Notes> children{};

    /// Fails if a comment's path leads to no record.
    static Result<Notes> from(const std::vector<XmlNotes::PlacedComment>& placed, const Cell& root);
    /// With paths by position.
    [[nodiscard]] std::vector<XmlNotes::PlacedComment> placed() const;

    /// An empty one stands for none.
    [[nodiscard]] const Notes& child(std::size_t position) const;
    [[nodiscard]] bool empty() const { return comments.empty() && move == nullptr && children.empty(); }
    [[nodiscard]] bool has_same_comments(const Notes& other) const;
    [[nodiscard]] bool has_moves_within() const;
};

/// Ours, less what they removed, plus what they added. Comments never conflict.
std::vector<Comment> merge_comments(const std::vector<Comment>& base, const std::vector<Comment>& ours,
                                    const std::vector<Comment>& theirs);
/// The comments of two records with the same data, each of them once.
Notes join_comments(const Notes& ours, const Notes& theirs);

} // namespace cairn::edit
