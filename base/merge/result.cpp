#include "merge/stages.hpp"

#include <cairn/detail/reserved_ids.hpp>

#include "document/nodes.hpp"
#include "merge/comments.hpp"
#include "schema/identity.hpp"

namespace cairn::edit {
namespace {

/// Makes a record equal to no side's, and keeps the next merge from going into it. A list keeps its identity.
void mark_as_disputed(Node& node) {
    if (node.type() != Type::list) node = container(node.id, Type::list);
    node.children.push_back(*Node::of(nullptr));
    node.children.back().id = detail::disputed_id;
}

/// Adds the children of one list or array.
class ResultBuilder {
public:
    /// `winner` is that of the options, or the side whose section of the markers is built.
    ResultBuilder(Side winner, const MergeOptions& options, const MovedComments& moved,
                  const Versions<const Notes*>& lists)
        : winner_(winner), options_(options), moved_(moved), comments_(lists) {}

    void add_parts(const Piece& piece, Node& into) {
        for (const Piece& part : piece.parts) add(part, into);
        add_markers(into);
        comments_.finish(into);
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
        } else if (piece.role == Role::opened) {
            add_markers(into);
            add_opened(piece, into);
        } else if (!piece.was_followed) {
            add_records(piece, piece.side, into);
        }
    }

    void add_records(const Piece& piece, Side side, Node& into) {
        if (piece.records[side].count != 0) add_markers(into);
        const std::size_t first = into.children.size();
        append(into.children, piece.records[side]);
        const auto moved = moved_.find(&piece);
        const Records& records = moved != moved_.end() ? moved->second : piece.records;
        const bool are_in_step = (piece.role == Role::kept || piece.role == Role::edited) &&
                                 records.ours.count == records.base.count && records.theirs.count == records.base.count;
        comments_.merge(records, side, are_in_step, into, first);
    }

    void add_opened(const Piece& piece, Node& into) {
        const RecordRef record = piece.records[piece.side][0];
        const auto notes = piece.records.map([](const Stretch& one) { return &notes_of(one, 0); });
        Node node = container(record.id(), record.type(),
                              merge_comments(notes.base->comments, notes.ours->comments, notes.theirs->comments));
        if (winner_ == Side::base && !piece.conflicts.empty()) {
            node.children = node_of(record).children;
            mark_as_disputed(node);
        } else {
            ResultBuilder(winner_, options_, moved_, notes).add_parts(piece, node);
        }
        if (!node.comments.empty()) comments_.note_child(into.children.size());
        into.children.push_back(std::move(node));
    }

    void add_winner(const Piece& piece, Node& into) {
        if (options_.winner == Side::neither) {
            // Between markers, each side has just its own comments.
            append(into.children, piece.records[winner_]);
            return;
        }
        if (winner_ != Side::base) {
            add_records(piece, winner_, into);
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
                    ResultBuilder(side, options_, moved_, {&Notes::none(), &Notes::none(), &Notes::none()})
                        .add(*piece, into);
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
    const MovedComments& moved_;
    ListComments comments_;
    std::vector<const Piece*> unsettled_;
};

} // namespace

Node build_result(const Piece& root, Side winner, const MergeOptions& options) {
    const auto notes = root.records.map([](const Stretch& all) { return &all.branch->parent.notes(); });
    Node node =
        container({}, Type::list, merge_comments(notes.base->comments, notes.ours->comments, notes.theirs->comments));
    const MovedComments moved = find_moved_comments(root);
    ResultBuilder(winner, options, moved, notes).add_parts(root, node);
    if (winner == Side::base && !root.conflicts.empty()) mark_as_disputed(node);
    return node;
}

} // namespace cairn::edit
