#include "merge/comments.hpp"

#include "diff/record_matching.hpp"
#include "document/nodes.hpp"

#include <algorithm>

namespace cairn::edit {
namespace {

/// The indices of the records that have comments on them or in them.
std::vector<std::size_t> commented(const Stretch& records) {
    const std::map<std::size_t, Notes>& all = records.branch->parent.notes().children;
    std::vector<std::size_t> indices;
    for (auto next = all.lower_bound(records.first); next != all.end() && next->first < records.first + records.count;
         ++next)
        indices.push_back(next->first - records.first);
    return indices;
}

/// The indices at which the two have different comments.
std::set<std::size_t> differently_commented(const Stretch& a, const Stretch& b) {
    std::set<std::size_t> indices;
    for (const Stretch* records : {&a, &b})
        std::ranges::copy(commented(*records), std::inserter(indices, indices.end()));
    std::erase_if(indices, [&](std::size_t index) { return notes_of(a, index).has_same_comments(notes_of(b, index)); });
    return indices;
}

/// Every comment on or in a record, as one that stands above a record.
Comments loose_comments(const Notes& notes) {
    Comments all;
    std::ranges::copy_if(notes.comments, std::back_inserter(all),
                         [](const Comment& one) { return one.place != Comment::Place::inside; });
    for (const Comment* inner : notes.all_within()) all.push_back(*inner);
    for (Comment& comment : all) comment.place = Comment::Place::before;
    return all;
}

/// For each of `records`, the index of the one in `candidates` that shares its comments, or `matching::unmatched`.
std::vector<std::size_t> partners_of(const Stretch& records, const Stretch& candidates) {
    std::vector<std::size_t> known(records.count, matching::unmatched);
    if (records.count == 1 && candidates.count == 1) known[0] = 0;
    return matching::match_records(candidates.cells(), records.cells(), std::move(known));
}

/// `node` is the record of `side`. The base may have none.
void merge_all_comments(const Records& record, Side side, Node& node) {
    const Versions<const Notes*> notes = record.map([](const Stretch& one) { return &notes_of(one, 0); });
    node.comments = merge_comments(notes.base->comments, node.comments, notes[other_than(side)]->comments);
    if (!notes.base->children.empty() || !notes[other_than(side)]->children.empty()) {
        const Records children = record.map([](const Stretch& one) { return one.count != 0 ? Stretch(one[0]) : one; });
        ListComments inner(notes);
        inner.merge(children, side, false, node, 0);
        inner.finish(node);
    }
    if (stream::is_container(node.type())) return;
    for (Comment& comment : node.comments) {
        if (comment.place == Comment::Place::inside) comment.place = Comment::Place::before;
    }
}

} // namespace

const Notes& notes_of(const Stretch& records, std::size_t index) {
    return index < records.count ? records.branch->parent.notes().child(records.first + index) : Notes::none();
}

MovedComments find_moved_comments(const Piece& root) {
    const auto has_counts = [](const Piece& piece, std::size_t before, std::size_t after) {
        return piece.role == Role::changed && !piece.was_followed && piece.records.base.count == before &&
               piece.records[piece.side].count == after;
    };
    Versions<std::map<std::uint64_t, const Piece*>> departures;
    for_each_piece(root, [&](const Piece& piece) {
        if (has_counts(piece, 1, 0) &&
            !differently_commented(piece.records.base, piece.records[other_than(piece.side)]).empty())
            departures[piece.side].emplace(piece.records.base[0].cell().fingerprint(), &piece);
    });
    MovedComments moved;
    for_each_piece(root, [&](const Piece& piece) {
        if (!has_counts(piece, 0, 1) || departures[piece.side].empty()) return;
        const auto found = departures[piece.side].extract(piece.records[piece.side][0].cell().fingerprint());
        if (found.empty()) return;
        const Piece* departure = found.mapped();
        moved[departure] = departure->records.map([](const Stretch& one) { return one.part(0, 0); });
        moved[&piece] = departure->records;
        moved[&piece][piece.side] = piece.records[piece.side];
    });
    return moved;
}

ListComments::ListComments(const Versions<const Notes*>& lists) {
    for (const Side side : all_versions) {
        for (const auto& [position, child] : lists[side]->children) {
            for (const Comment& comment : child.comments) {
                if (comment.place != Comment::Place::inside) ++counts_[comment.text][side];
            }
        }
        for (const Comment* comment : lists[side]->at(Comment::Place::inside)) ++counts_[comment->text][side];
    }
}

void ListComments::merge(const Records& records, Side side, bool are_in_step, Node& list, std::size_t first) {
    const Stretch& other = records[other_than(side)];
    for (const std::size_t index : commented(records[side])) commented_.insert(first + index);
    const auto merge_at = [&](std::size_t origin, std::size_t own_index, std::size_t other_index) {
        Records one;
        one.base = origin != matching::unmatched ? records.base.part(origin, 1) : records.base.part(0, 0);
        one[side] = records[side].part(own_index, 1);
        one[other_than(side)] = other.part(other_index, 1);
        merge_all_comments(one, side, list.children[first + own_index]);
        commented_.insert(first + own_index);
    };
    const std::set<std::size_t> changed = differently_commented(records.base, other);
    if (changed.empty()) return;
    if (are_in_step) {
        for (const std::size_t index : changed) merge_at(index, index, index);
        return;
    }
    const std::vector<std::size_t> origins = partners_of(other, records.base);
    const std::vector<std::size_t> partners = partners_of(other, records[side]);
    std::size_t next = first;
    for (std::size_t index = 0; index < other.count; ++index) {
        const Notes& before = notes_of(records.base, origins[index]);
        const Notes& after = notes_of(other, index);
        if (partners[index] != matching::unmatched) next = first + partners[index] + 1;
        if (before.has_same_comments(after)) continue;
        if (partners[index] != matching::unmatched) {
            merge_at(origins[index], partners[index], index);
        } else {
            add_lines(orphans_[next], comments_beyond(loose_comments(after), loose_comments(before)));
        }
    }
}

void ListComments::finish(Node& list) {
    for (auto& [position, orphans] : orphans_) {
        const bool is_at_end = position == list.children.size();
        for (Comment& comment : orphans) comment.place = is_at_end ? Comment::Place::inside : Comment::Place::before;
        Comments& comments = is_at_end ? list.comments : list.children[position].comments;
        comments = merge_comments({}, orphans, comments);
        if (!is_at_end) commented_.insert(position);
    }
    if (!counts_.empty()) remove_double_headings(list);
}

/// What the sides have together, where the copies that all versions have count once.
std::ptrdiff_t ListComments::most_copies_of(const Comment& comment) const {
    const auto found = counts_.find(comment.text);
    if (found == counts_.end()) return PTRDIFF_MAX;
    const auto [base, ours, theirs] = found->second;
    return ours + theirs - std::min({base, ours, theirs});
}

/// A heading passes to another record when a side inserts or removes one below it. If the sides passed it to different
/// records, the first keeps it. A line that the list has several of, such as a row of dashes, is removed only along
/// with a unique one.
void ListComments::remove_double_headings(Node& list) const {
    std::vector<std::pair<Comments*, Comment::Place>> gaps;
    gaps.reserve(commented_.size() + 1);
    for (const std::size_t position : commented_)
        gaps.emplace_back(&list.children[position].comments, Comment::Place::before);
    gaps.emplace_back(&list.comments, Comment::Place::inside);
    const auto stands_at = [](const Comment& comment, Comment::Place place) {
        return comment.place == place && comment.kind != Comment::Kind::conflict_marker;
    };
    std::map<std::string, std::ptrdiff_t> copies;
    for (const auto& [comments, place] : gaps) {
        for (const Comment& comment : *comments) copies[comment.text] += stands_at(comment, place) ? 1 : 0;
    }
    const auto is_surplus = [&](const Comment& comment) { return copies[comment.text] > most_copies_of(comment); };
    std::set<std::string> earlier;
    for (const auto& [comments, place] : gaps) {
        std::vector<bool> is_repeat;
        bool has_double = false;
        for (const Comment& comment : *comments) {
            is_repeat.push_back(stands_at(comment, place) && !earlier.insert(comment.text).second);
            has_double = has_double || (is_repeat.back() && most_copies_of(comment) == 1);
        }
        if (!has_double) continue;
        Comments all = std::exchange(*comments, {});
        for (std::size_t index = 0; index < all.size(); ++index) {
            if (is_repeat[index] && is_surplus(all[index])) {
                --copies[all[index].text];
            } else {
                comments->push_back(std::move(all[index]));
            }
        }
    }
}

} // namespace cairn::edit
