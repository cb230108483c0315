#include "document/notes.hpp"

#include "document/steps.hpp"

#include <algorithm>

namespace cairn::edit {
namespace {

void gather_comments(const Notes& notes, RecordPath& path, std::vector<XmlNotes::PlacedComment>& placed) {
    for (const Comment& comment : notes.comments) placed.push_back({path, comment});
    for (const auto& [position, child] : notes.children) {
        path.steps.push_back({{}, position});
        gather_comments(child, path, placed);
        path.steps.pop_back();
    }
}

} // namespace

Result<Notes> Notes::from(const std::vector<XmlNotes::PlacedComment>& placed, const Cell& root) {
    Notes top;
    // Neighbouring comments share most of their path, and opening a list takes time.
    std::vector<std::pair<const Notes*, Cells>> opened;
    for (const auto& [path, comment] : placed) {
        Notes* notes = &top;
        Cell cell = root;
        for (std::size_t level = 0; level < path.steps.size(); ++level) {
            if (level < opened.size() && opened[level].first != notes) opened.resize(level);
            if (level == opened.size()) opened.emplace_back(notes, Cells(cell));
            const Cells& children = opened[level].second;
            const std::size_t position = position_of(children, path.steps[level]).value_or(children.size());
            if (position == children.size())
                return Error(ErrorCode::not_found, "has a comment, but no such record").with_path(path);
            cell = children[position];
            notes = &notes->children[position];
        }
        notes->comments.push_back(comment);
    }
    return top;
}

std::vector<XmlNotes::PlacedComment> Notes::placed() const {
    std::vector<XmlNotes::PlacedComment> all;
    RecordPath path;
    gather_comments(*this, path, all);
    return all;
}

const Notes& Notes::child(std::size_t position) const {
    static const Notes none;
    const auto found = children.find(position);
    return found != children.end() ? found->second : none;
}

bool Notes::has_same_comments(const Notes& other) const {
    const auto agrees_with = [](const Notes& parent) {
        return [&parent](const auto& entry) { return entry.second.has_same_comments(parent.child(entry.first)); };
    };
    const auto is_shared_or_blank = [&](const auto& entry) {
        return children.contains(entry.first) || agrees_with(*this)(entry);
    };
    return comments == other.comments && std::ranges::all_of(children, agrees_with(other)) &&
           std::ranges::all_of(other.children, is_shared_or_blank);
}

bool Notes::has_moves_within() const {
    return std::ranges::any_of(
        children, [](const auto& entry) { return entry.second.move != nullptr || entry.second.has_moves_within(); });
}

std::vector<Comment> merge_comments(const std::vector<Comment>& base, const std::vector<Comment>& ours,
                                    const std::vector<Comment>& theirs) {
    if (ours == base) return theirs;
    if (theirs == base || theirs == ours) return ours;
    const auto has = [](const std::vector<Comment>& all, const Comment& comment) {
        return std::ranges::find(all, comment) != all.end();
    };
    std::vector<Comment> merged = ours;
    std::erase_if(merged, [&](const Comment& comment) { return has(base, comment) && !has(theirs, comment); });
    std::ranges::copy_if(theirs, std::back_inserter(merged),
                         [&](const Comment& comment) { return !has(base, comment) && !has(ours, comment); });
    return merged;
}

Notes join_comments(const Notes& ours, const Notes& theirs) {
    Notes joined{merge_comments({}, ours.comments, theirs.comments), nullptr, ours.children};
    for (const auto& [position, child] : theirs.children)
        joined.children[position] = join_comments(ours.child(position), child);
    return joined;
}

} // namespace cairn::edit
