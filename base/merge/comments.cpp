#include "merge/comments.hpp"

#include "document/nodes.hpp"

#include <algorithm>
#include <set>

namespace cairn::edit {
namespace {

/// Those of `all` that `known` lacks.
Comments comments_beyond(const Comments& all, const Comments& known) {
    const auto order = [](const Comment* a, const Comment* b) {
        return std::tie(a->text, a->place, a->kind) < std::tie(b->text, b->place, b->kind);
    };
    std::set<const Comment*, decltype(order)> sorted(order);
    for (const Comment& comment : known) sorted.insert(&comment);
    Comments found;
    std::ranges::copy_if(all, std::back_inserter(found),
                         [&](const Comment& comment) { return !sorted.contains(&comment); });
    return found;
}

/// For a node with the same records as `other` has.
void merge_all_comments(Node& node, const Notes& base, const Notes& other) {
    node.comments = merge_comments(base.comments, node.comments, other.comments);
    for (const Notes* notes : {&other, &base}) {
        for (const auto& [position, child] : notes->children) {
            const bool is_due = notes == &other || !other.children.contains(position);
            if (is_due && position < node.children.size())
                merge_all_comments(node.children[position], base.child(position), other.child(position));
        }
    }
}

/// The indices of those that have comments, or hold some.
std::vector<std::size_t> commented(const Stretch& records) {
    const std::map<std::size_t, Notes>& all = records.branch->parent.notes().children;
    std::vector<std::size_t> indices;
    for (auto next = all.lower_bound(records.first); next != all.end() && next->first < records.first + records.count;
         ++next)
        indices.push_back(next->first - records.first);
    return indices;
}

/// Every comment on or in the records, as one that stands above a record.
Comments loose_comments(const Stretch& records) {
    Comments all;
    for (const std::size_t index : commented(records)) {
        const Notes& notes = notes_of(records, index);
        std::ranges::copy_if(notes.comments, std::back_inserter(all),
                             [](const Comment& one) { return one.place != Comment::Place::inside; });
        for (const Comment* inner : notes.all_within()) all.push_back(*inner);
    }
    for (Comment& comment : all) comment.place = Comment::Place::before;
    return all;
}

} // namespace

const Notes& notes_of(const Stretch& records, std::size_t index) {
    return index < records.count ? records.branch->parent.notes().child(records.first + index) : Notes::none();
}

Comments merge_comments(const Comments& base, const Comments& own, const Comments& other) {
    if (own == base) return other;
    Comments merged = comments_beyond(own, comments_beyond(base, other));
    std::ranges::copy(comments_beyond(comments_beyond(other, base), own), std::back_inserter(merged));
    return merged;
}

void add_records(const Piece& piece, Node& into) {
    const Stretch& own = piece.records[piece.side];
    const Stretch& other = piece.records[other_than(piece.side)];
    const Stretch& base = piece.records.base;
    const std::size_t first = into.children.size();
    append(into.children, own);
    std::set<std::size_t> indices;
    for (const Stretch* records : {&base, &other})
        std::ranges::copy(commented(*records), std::inserter(indices, indices.end()));
    std::erase_if(indices,
                  [&](std::size_t index) { return notes_of(base, index).has_same_comments(notes_of(other, index)); });
    if (own.count == 0 || indices.empty()) return;
    const auto is_in_step = [&](std::size_t index) {
        if (index >= own.count) return false;
        return own.count == other.count &&
               (own[index].cell() == other[index].cell() ||
                !(notes_of(other, index).has_any_within() || notes_of(base, index).has_any_within()));
    };
    if (std::ranges::all_of(indices, is_in_step)) {
        for (const std::size_t index : indices)
            merge_all_comments(into.children[first + index], notes_of(base, index), notes_of(other, index));
        return;
    }
    // It is unknown which of the new records a new comment belongs to.
    const Comments added =
        comments_beyond(comments_beyond(loose_comments(other), loose_comments(base)), loose_comments(own));
    std::ranges::copy(added, std::back_inserter(into.children[first].comments));
}

Headings::Headings(const Versions<const Notes*>& lists) {
    for (const Side side : all_versions) {
        for (const auto& [position, child] : lists[side]->children) {
            for (const Comment* comment : child.at(Comment::Place::before)) ++counts_[comment->text][side];
        }
        for (const Comment* comment : lists[side]->at(Comment::Place::inside)) ++counts_[comment->text][side];
    }
}

Versions<std::ptrdiff_t> Headings::counts_of(const Comment& comment) const {
    const auto found = counts_.find(comment.text);
    return found != counts_.end() ? found->second : Versions<std::ptrdiff_t>{};
}

void Headings::note(const Piece& piece, std::size_t position) {
    if (counts_.empty()) return;
    if (const std::size_t count = piece.records[piece.side].count; count != 0) {
        for (const Side side : both_sides) {
            for (const std::size_t index : commented(piece.records[side])) {
                // Comments that can't be placed go to the first record.
                commented_.insert(position);
                if (index < count) commented_.insert(position + index);
            }
        }
        return;
    }
    const auto was_kept = [&](const Comment* comment) {
        return counts_of(*comment)[piece.side] >= counts_of(*comment).base;
    };
    const Stretch& other = piece.records[other_than(piece.side)];
    for (const std::size_t index : commented(other)) {
        const bool was_under_heading =
            std::ranges::any_of(notes_of(piece.records.base, index).at(Comment::Place::before), was_kept);
        for (const Comment* comment : notes_of(other, index).at(Comment::Place::before))
            orphans_.push_back({position, *comment, was_under_heading});
    }
}

void Headings::settle(Node& list) const {
    Counts shown;
    const auto count = [&](const Node& node, Comment::Place place) {
        for (const Comment& comment : node.comments) {
            if (comment.place == place) ++shown[comment.text];
        }
    };
    for (const std::size_t position : commented_) count(list.children[position], Comment::Place::before);
    count(list, Comment::Place::inside);
    remove_doubles(list, shown);
    restore_orphans(list, shown);
}

/// Where the sides passed a heading to different records, the first keeps it. A line that the list has several of, such
/// as a row of dashes, goes only together with one that is unique.
void Headings::remove_doubles(Node& list, Counts& shown) const {
    std::set<std::string> earlier;
    const auto most_of = [&](const Comment& comment) {
        const auto [base, ours, theirs] = counts_of(comment);
        return ours + theirs - std::min({base, ours, theirs});
    };
    const auto is_double = [&](const Comment& comment) {
        return comment.place == Comment::Place::before && earlier.contains(comment.text) &&
               shown[comment.text] > most_of(comment);
    };
    for (const std::size_t position : commented_) {
        Comments& comments = list.children[position].comments;
        if (std::ranges::any_of(comments, [&](const Comment& one) { return is_double(one) && most_of(one) == 1; })) {
            for (Comment& comment : std::exchange(comments, {})) {
                if (is_double(comment)) {
                    --shown[comment.text];
                } else {
                    comments.push_back(std::move(comment));
                }
            }
        }
        for (const Comment& comment : comments) {
            if (comment.place == Comment::Place::before) earlier.insert(comment.text);
        }
    }
}

void Headings::restore_orphans(Node& list, Counts& shown) const {
    std::map<std::size_t, Comments> restored;
    for (const auto& [position, comment, was_under_heading] : orphans_) {
        const auto [base, ours, theirs] = counts_of(comment);
        if ((base == 0 && !was_under_heading) || shown[comment.text] >= ours + theirs - base) continue;
        ++shown[comment.text];
        restored[position].push_back(comment);
    }
    for (auto& [position, comments] : restored) {
        const bool is_at_end = position == list.children.size();
        for (Comment& comment : comments) comment.place = is_at_end ? Comment::Place::inside : Comment::Place::before;
        Comments& into = is_at_end ? list.comments : list.children[position].comments;
        into.insert(into.begin(), comments.begin(), comments.end());
    }
}

} // namespace cairn::edit
