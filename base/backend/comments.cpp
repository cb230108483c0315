#include "backend/comments.hpp"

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

CommentTree::CommentTree(const std::vector<XmlNotes::PlacedComment>& comments) {
    for (const auto& [path, comment] : comments) {
        CommentTree* node = this;
        for (const RecordPath::Step& step : path.steps) {
            std::unique_ptr<CommentTree>& child = node->children_[{step.id, step.index}];
            if (!child) child = std::make_unique<CommentTree>(CommentTree());
            node = child.get();
        }
        node->own_.push_back(&comment);
    }
}

CommentTree::Match CommentTree::root() {
    Match match;
    if (!own_.empty() || !children_.empty()) match.nodes_.push_back(this);
    return match;
}

Status CommentTree::check_all_matched() const {
    for (const auto& [step, child] : children_) {
        const Status matched = child->is_matched_ ? child->check_all_matched()
                                                  : Error(ErrorCode::not_found, "has a comment, but no such record");
        if (!matched) return matched.error().under({{{step.first, step.second}}});
    }
    return {};
}

bool CommentTree::Match::has_any_within() const {
    if (empty()) return false;
    const auto has_children = [](const CommentTree* node) { return !node->children_.empty(); };
    return std::ranges::any_of(nodes_, has_children) || !at(Comment::Place::inside).empty();
}

std::vector<const Comment*> CommentTree::Match::at(Comment::Place place) const {
    std::vector<const Comment*> found;
    for (const CommentTree* node : nodes_) {
        for (const Comment* comment : node->own_) {
            if (comment->place == place) found.push_back(comment);
        }
    }
    return found;
}

void CommentTree::take_all_within(std::vector<const Comment*>& found) {
    for (const auto& [step, child] : children_) {
        child->is_matched_ = true;
        found.insert(found.end(), child->own_.begin(), child->own_.end());
        child->take_all_within(found);
    }
}

std::vector<const Comment*> CommentTree::Match::take_all_within() const {
    std::vector<const Comment*> found = at(Comment::Place::inside);
    for (CommentTree* node : nodes_) node->take_all_within(found);
    return found;
}

CommentTree::Match CommentTree::Match::match_child(std::string_view id) {
    Match child;
    const auto follow = [&](std::string step_id, std::size_t index) {
        const std::pair step(std::move(step_id), index);
        for (const CommentTree* node : nodes_) {
            const auto found = node->children_.find(step);
            if (found == node->children_.end()) continue;
            found->second->is_matched_ = true;
            child.nodes_.push_back(found->second.get());
        }
    };
    follow({}, position_);
    ++position_;
    if (!id.empty()) {
        std::size_t& earlier = seen_[std::string(id)];
        follow(std::string(id), earlier);
        ++earlier;
    }
    return child;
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

} // namespace cairn::backend
