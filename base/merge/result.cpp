#include "merge/stages.hpp"

#include <cairn/detail/reserved_ids.hpp>

#include "document/nodes.hpp"

#include <algorithm>
#include <set>

namespace cairn::edit {
namespace {

using Comments = std::vector<Comment>;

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

/// One side's, less what the other removed, plus what the other added. Comments never conflict.
Comments merge_comments(const Comments& base, const Comments& own, const Comments& other) {
    if (own == base) return other;
    Comments merged = comments_beyond(own, comments_beyond(base, other));
    std::ranges::copy(comments_beyond(comments_beyond(other, base), own), std::back_inserter(merged));
    return merged;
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

const Notes& notes_of(const Stretch& records, std::size_t index) {
    return index < records.count ? records.branch->parent.notes().child(records.first + index) : Notes::none();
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

/// Adds one side's records, with what the other did to their comments.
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

/// Makes a record equal to no side's, and keeps the next merge from going into it. A list keeps its identity.
void mark_as_disputed(Node& node) {
    if (node.type() != Type::list) node = container(node.id, Type::list);
    node.children.push_back(*Node::of(nullptr));
    node.children.back().id = detail::disputed_id;
}

class ResultBuilder {
public:
    ResultBuilder(Side winner, const MergeOptions& options) : winner_(winner), options_(options) {}

    void add_parts(const Piece& piece, Node& into) {
        for (const Piece& part : piece.parts) add(part, into);
        add_markers(into);
    }

private:
    void add(const Piece& piece, Node& into) {
        const bool is_unsettled =
            (piece.role == Role::conflict || piece.role == Role::rows) && winner_ == Side::neither;
        if (is_unsettled) {
            unsettled_.push_back(&piece);
        } else if (piece.role == Role::split || piece.role == Role::rows) {
            for (const Piece& part : piece.parts) add(part, into);
        } else if (piece.role == Role::conflict) {
            add_winner(piece, into);
        } else if (piece.records[piece.side].count != 0) {
            add_markers(into);
            if (piece.role == Role::opened) {
                add_opened(piece, into);
            } else {
                add_records(piece, into);
            }
        }
    }

    void add_opened(const Piece& piece, Node& into) const {
        const RecordRef record = piece.records[piece.side][0];
        const auto comments = piece.records.map([](const Stretch& one) { return notes_of(one, 0).comments; });
        Node node =
            container(record.id(), record.type(), merge_comments(comments.base, comments.ours, comments.theirs));
        if (winner_ == Side::base && !piece.conflicts.empty()) {
            node.children = node_of(record).children;
            mark_as_disputed(node);
        } else {
            ResultBuilder(winner_, options_).add_parts(piece, node);
        }
        into.children.push_back(std::move(node));
    }

    void add_winner(const Piece& piece, Node& into) const {
        if (options_.winner == Side::neither) {
            append(into.children, piece.records[winner_]);
            return;
        }
        if (winner_ != Side::base) {
            add_records({piece.records, Role::changed, winner_}, into);
            return;
        }
        const Stretch& records = piece.records[first_holder(piece.records)];
        for (std::size_t index = 0; index < records.count; ++index) {
            into.children.push_back(node_of(records[index]));
            if (records.count == 1 || !schema::is_identity_id(records[index].id()))
                mark_as_disputed(into.children.back());
        }
    }

    /// Conflicts that follow one another share their markers.
    void add_markers(Node& into) {
        if (unsettled_.empty()) return;
        const std::size_t first = into.children.size();
        std::vector<std::pair<std::size_t, std::string>> markers;
        const auto add_section = [&](Side side, char mark, const char* label) {
            markers.emplace_back(into.children.size(), std::string(options_.marker_size, mark) + label);
            for (const Piece* piece : unsettled_) {
                if (side == Side::base) {
                    append(into.children, piece->records.base);
                } else if (side != Side::neither) {
                    ResultBuilder(side, options_).add(*piece, into);
                }
            }
        };
        add_section(Side::ours, '<', " ours");
        if (options_.shows_base) add_section(Side::base, '|', " base");
        add_section(Side::theirs, '=', "");
        add_section(Side::neither, '>', " theirs");
        std::ptrdiff_t leading = 0;
        for (auto& [position, text] : markers) {
            Comments& comments = into.children[position == first ? first : position - 1].comments;
            const auto place = position == first ? comments.begin() + leading++ : comments.end();
            comments.insert(place, {std::move(text), position == first ? Comment::Place::before : Comment::Place::after,
                                    Comment::Kind::conflict_marker});
        }
        unsettled_.clear();
    }

    Side winner_;
    const MergeOptions& options_;
    std::vector<const Piece*> unsettled_;
};

} // namespace

Node build_result(const Piece& root, Side winner, const MergeOptions& options) {
    const auto comments = root.records.map([](const Stretch& all) { return all.branch->parent.notes().comments; });
    Node node = container({}, Type::list, merge_comments(comments.base, comments.ours, comments.theirs));
    ResultBuilder(winner, options).add_parts(root, node);
    if (winner == Side::base && !root.conflicts.empty()) mark_as_disputed(node);
    return node;
}

} // namespace cairn::edit
