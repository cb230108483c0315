#include "document/assembly.hpp"

namespace cairn::edit {

void Assembly::keep(const Stretch& records) {
    const std::map<std::size_t, Notes>& noted = records.children->parent.notes().children;
    const auto end = noted.lower_bound(records.first + records.count);
    for (auto entry = noted.lower_bound(records.first); entry != end; ++entry)
        notes_.children[draft_.size() + entry->first - records.first] = entry->second;
    draft_.add(records.cells());
}

void Assembly::add(Assembly child) {
    if (!child.notes_.empty()) notes_.children[draft_.size()] = std::move(child.notes_);
    draft_.add(std::move(child.draft_));
}

void Assembly::add_conflict(const std::function<void()>& add_ours, const std::function<void()>& add_theirs) {
    const auto mark = [&](std::size_t position, const char* text, Comment::Place place) {
        std::vector<Comment>& comments = notes_.children[position].comments;
        comments.insert(place == Comment::Place::before ? comments.begin() : comments.end(),
                        {text, place, Comment::Kind::conflict_marker});
    };
    const std::size_t first = draft_.size();
    add_ours();
    const std::size_t middle = draft_.size();
    add_theirs();
    if (middle == first) {
        mark(first, "=======", Comment::Place::before);
    } else {
        mark(middle - 1, "=======", Comment::Place::after);
    }
    mark(first, "<<<<<<< ours", Comment::Place::before);
    mark(draft_.size() - 1, ">>>>>>> theirs", Comment::Place::after);
}

} // namespace cairn::edit
