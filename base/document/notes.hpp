#pragma once

#include <cairn/result.hpp>
#include <cairn/xml_notes.hpp>

#include "stream/columns/cells.hpp"

#include <map>

namespace cairn::edit {

using stream::Cell;
using stream::Cells;
using stream::Value;

/// The comments of a stored record, and of those of its children that have any. A node takes its own from here.
struct Notes {
    std::vector<Comment> comments{};

    /// By position.
    std::map<std::size_t, Notes> children{};

    static const Notes& none();

    /// Fails if a comment's path leads to no record.
    static Result<Notes> from(const std::vector<XmlNotes::PlacedComment>& placed, const Cell& root);
    /// With paths by position.
    [[nodiscard]] std::vector<XmlNotes::PlacedComment> placed() const;

    /// An empty one stands for none.
    [[nodiscard]] const Notes& child(std::size_t position) const;
    [[nodiscard]] bool empty() const { return comments.empty() && children.empty(); }
    [[nodiscard]] std::vector<const Comment*> at(Comment::Place place) const;
    /// Those inside it, and all those of its descendants.
    [[nodiscard]] std::vector<const Comment*> all_within() const;
    [[nodiscard]] bool has_any_within() const {
        return !children.empty() || (!comments.empty() && !at(Comment::Place::inside).empty());
    }
    [[nodiscard]] bool has_same_comments(const Notes& other) const;
    /// Whether a conflict marker stands on or in it.
    [[nodiscard]] bool has_marker() const;
};

} // namespace cairn::edit
