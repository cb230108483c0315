#include "backend/comment_collector.hpp"

#include "stream/columns/cells.hpp"

#include <algorithm>

namespace cairn::backend {

void CommentCollector::start_record() {
    positions_.push_back(std::exchange(next_position_, 0));
    place_waiting(Comment::Place::before);
    is_beside_record_ = false;
}

void CommentCollector::end_record(bool is_container) {
    place_waiting(is_container ? Comment::Place::inside : Comment::Place::before);
    next_position_ = positions_.back() + 1;
    positions_.pop_back();
    is_beside_record_ = true;
}

void CommentCollector::comment(std::string_view text, Comment::Kind kind) {
    waiting_.push_back({.text = std::string(text), .kind = kind});
    if (!is_beside_record_) return;
    positions_.push_back(next_position_ - 1);
    place_waiting(positions_.size() == 1 ? Comment::Place::after : Comment::Place::beside);
    positions_.pop_back();
}

void CommentCollector::finish() { place_waiting(Comment::Place::after); }

void CommentCollector::place_waiting(Comment::Place place) {
    for (Comment& comment : waiting_) {
        comment.place = place;
        RecordPath path;
        for (std::size_t level = 1; level < positions_.size(); ++level) path.steps.push_back({{}, positions_[level]});
        notes_.comments.push_back({std::move(path), std::move(comment)});
    }
    waiting_.clear();
}

void move_stray_comments(std::vector<XmlNotes::PlacedComment>& comments, View data) {
    // The children at each level of the last path, since neighbours share most of it.
    std::vector<stream::Cells> levels{stream::Cells(stream::Cell({Type::list, data.bytes()}))};
    std::vector<RecordPath::Step> last;
    for (auto& [path, comment] : comments) {
        auto depth = static_cast<std::size_t>(std::ranges::mismatch(last, path.steps).in1 - last.begin());
        levels.resize(depth + 1);
        for (; depth < path.steps.size() && path.steps[depth].index < levels.back().size(); ++depth)
            levels.emplace_back(levels.back()[path.steps[depth].index]);
        if (depth < path.steps.size()) comment.place = Comment::Place::before;
        path.steps.resize(depth);
        last = path.steps;
    }
}

bool has_conflict_markers(const XmlNotes& notes) {
    return std::ranges::any_of(notes.comments, [](const XmlNotes::PlacedComment& placed) {
        return placed.comment.kind == Comment::Kind::conflict_marker;
    });
}

} // namespace cairn::backend
