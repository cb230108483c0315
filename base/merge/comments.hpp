#pragma once

#include "merge/comment_lines.hpp"
#include "merge/piece.hpp"

#include <set>

// Each record of the result brings the comments of one side. This adds what the other side did to them.
namespace cairn::edit {

using MovedComments = std::map<const Piece*, Records>;

/// The comments of one of the records. They are empty if there is no such index.
const Notes& notes_of(const Stretch& records, std::size_t index);

/// Finds the records that one side moved or renamed, and on which the other changed nothing but comments. For the
/// pieces at both ends of such a move, it gives the records whose comments count in place of the piece's own.
MovedComments find_moved_comments(const Piece& root);

/// Merges the comments on the children of one list or array. A new comment whose record is gone stays at that place.
class ListComments {
public:
    explicit ListComments(const Versions<const Notes*>& lists);

    /// `list` has the records of `side` from `first` on, if there are any. `are_in_step` says that each stands for the
    /// one with its index in the other versions.
    void merge(const Records& records, Side side, bool are_in_step, Node& list, std::size_t first);
    /// For a child whose comments were merged elsewhere.
    void note_child(std::size_t position) { commented_.insert(position); }
    /// Places the comments whose records are gone, and removes doubles. `list` must have all its children.
    void finish(Node& list);

private:
    [[nodiscard]] std::ptrdiff_t most_copies_of(const Comment& comment) const;
    void remove_double_headings(Node& list) const;

    /// By its text, how often each version has a comment on a child or at the list's end.
    std::map<std::string_view, Versions<std::ptrdiff_t>> counts_;
    /// The positions of the children that may have comments.
    std::set<std::size_t> commented_;
    /// The new comments of records that are gone, by the position that they are to stand above.
    std::map<std::size_t, Comments> orphans_;
};

} // namespace cairn::edit
