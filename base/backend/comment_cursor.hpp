#pragma once

#include "document/notes.hpp"

namespace cairn::backend {

/// Gives a writer the comments of one record, and then those of each of its children.
class CommentCursor {
public:
    /// For a record without any.
    CommentCursor() = default;
    explicit CommentCursor(const edit::Notes& notes) : notes_(notes.empty() ? nullptr : &notes) {}

    [[nodiscard]] bool empty() const { return notes_ == nullptr; }
    const edit::Notes* operator->() const { return empty() ? &edit::Notes::none() : notes_; }

    CommentCursor next_child() {
        if (empty()) return {};
        ++passed_;
        return CommentCursor(notes_->child(passed_ - 1));
    }

private:
    const edit::Notes* notes_ = nullptr;
    std::size_t passed_ = 0;
};

} // namespace cairn::backend
