#pragma once

#include <cairn/view.hpp>
#include <cairn/xml_notes.hpp>

#include <map>

// Tying comments to records, while reading and while writing.
namespace cairn::backend {

/// Follows a reader through the records, and gives each comment to the one that it stands by.
class CommentCollector {
public:
    explicit CommentCollector(XmlNotes& notes) : notes_(notes) {}

    /// The root counts as a record, and so does each value of a listed array.
    void start_record();
    void end_record(bool is_container);
    void line_ends() { is_beside_record_ = false; }
    void comment(std::string_view text, Comment::Kind kind);
    void finish();

private:
    void place_waiting(Comment::Place place);

    XmlNotes& notes_;
    /// The path of the open record, after a first step for the root.
    std::vector<std::size_t> positions_;
    std::size_t next_position_ = 0;
    std::vector<Comment> waiting_;
    bool is_beside_record_ = false;
};

/// The comments for one record and for all below it.
class CommentTree {
public:
    explicit CommentTree(const std::vector<XmlNotes::PlacedComment>& comments);

    /// The places in the tree that one record matches, by its position and by its id.
    class Match {
    public:
        [[nodiscard]] bool has_any_within() const;
        [[nodiscard]] std::vector<const Comment*> at(Comment::Place place) const;
        /// Those of all the records inside, for a value that is written as one piece.
        [[nodiscard]] std::vector<const Comment*> take_all_within() const;
        /// Call it for each child, in order.
        Match next_child(std::string_view id) { return nodes_.empty() ? Match() : match_child(id); }
        [[nodiscard]] bool empty() const { return nodes_.empty(); }

    private:
        friend class CommentTree;
        Match match_child(std::string_view id);

        std::vector<CommentTree*> nodes_;
        std::size_t position_ = 0;
        std::map<std::string, std::size_t, std::less<>> seen_;
    };

    Match root();
    /// Fails if a comment's path matched no record, since the comment would be lost.
    [[nodiscard]] Status check_all_matched() const;

private:
    CommentTree() = default;
    void take_all_within(std::vector<const Comment*>& found);

    std::vector<const Comment*> own_;
    std::map<std::pair<std::string, std::size_t>, std::unique_ptr<CommentTree>> children_;
    bool is_matched_ = false;
};

/// Gives each comment whose record is gone to its nearest parent. The paths go by position, in the file's order.
void move_stray_comments(std::vector<XmlNotes::PlacedComment>& comments, View data);

} // namespace cairn::backend
