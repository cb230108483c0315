#include "backend/comment_tree.hpp"

#include <algorithm>

namespace cairn::backend {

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

} // namespace cairn::backend
