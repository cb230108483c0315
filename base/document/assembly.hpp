#pragma once

#include "document/item.hpp"
#include "stream/columns/draft.hpp"

namespace cairn::edit {

/// A record that is being put together from other versions, with the comments that travel with its parts.
class Assembly {
public:
    /// An empty list or array.
    Assembly(std::string_view id, Type type, std::vector<Comment> comments = {})
        : draft_(id, type), notes_{std::move(comments)} {}
    /// A copy of a value.
    Assembly(std::string_view id, const Cell& value, Notes notes) : draft_(id, value), notes_(std::move(notes)) {}

    // These add children.
    void keep(const Stretch& records);
    void add(Assembly child);

    /// Adds the children that each function adds, between conflict markers. At least one must add some.
    void add_conflict(const std::function<void()>& add_ours, const std::function<void()>& add_theirs);

    [[nodiscard]] const stream::Draft& draft() const { return draft_; }
    [[nodiscard]] const Notes& notes() const { return notes_; }

private:
    stream::Draft draft_;
    Notes notes_;
};

} // namespace cairn::edit
