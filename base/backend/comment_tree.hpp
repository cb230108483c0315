#pragma once

#include <cairn/result.hpp>
#include <cairn/xml_notes.hpp>

#include <map>
#include <memory>

// Finding each record's comments while writing.
namespace cairn::backend {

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

} // namespace cairn::backend
