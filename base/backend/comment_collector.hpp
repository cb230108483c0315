#pragma once

#include <cairn/view.hpp>
#include <cairn/xml_notes.hpp>

// Tying comments to records while reading.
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

/// Gives each comment whose record is gone to its nearest parent. The paths go by position, in the file's order.
void move_stray_comments(std::vector<XmlNotes::PlacedComment>& comments, View data);

bool has_conflict_markers(const XmlNotes& notes);

} // namespace cairn::backend
