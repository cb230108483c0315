#pragma once

#include "merge/piece.hpp"

#include <set>

// Merging comments, which never conflict.
namespace cairn::edit {

using Comments = std::vector<Comment>;

/// Those of one record. They are empty if there is no such index.
const Notes& notes_of(const Stretch& records, std::size_t index);
/// One side's, less what the other removed, plus what the other added.
Comments merge_comments(const Comments& base, const Comments& own, const Comments& other);
/// Adds one side's records, with what the other did to their comments.
void add_records(const Piece& piece, Node& into);

/// A comment above a record may be a heading, which passes to another record when a side inserts or removes one below
/// it. So in one list, such comments are counted by their text, and the result gets as many as the sides kept.
class Headings {
public:
    explicit Headings(const Versions<const Notes*>& lists);

    /// For each piece without a conflict, in order. Its records start at `position` in the result, if it has any.
    void note(const Piece& piece, std::size_t position);
    /// Removes the headings that `list` has twice, and puts back those that went with a record.
    void settle(Node& list) const;

private:
    using Counts = std::map<std::string, std::ptrdiff_t>;

    /// What the other side has above a record that was removed.
    struct Orphan {
        std::size_t position;
        Comment comment;
        /// Whether the side that removed the record kept a comment that stood above it.
        bool was_under_heading;
    };

    [[nodiscard]] Versions<std::ptrdiff_t> counts_of(const Comment& comment) const;
    void remove_doubles(Node& list, Counts& shown) const;
    void restore_orphans(Node& list, Counts& shown) const;

    std::map<std::string_view, Versions<std::ptrdiff_t>> counts_;
    /// The positions in the result that may have comments.
    std::set<std::size_t> commented_;
    std::vector<Orphan> orphans_;
};

} // namespace cairn::edit
