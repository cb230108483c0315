#include "document/notes.hpp"

#include <algorithm>
#include <unordered_map>

namespace cairn::edit {
namespace {

void gather_below(const Notes& notes, std::vector<const Comment*>& found) {
    for (const auto& [position, child] : notes.children) {
        for (const Comment& comment : child.comments) found.push_back(&comment);
        gather_below(child, found);
    }
}

void gather_comments(const Notes& notes, RecordPath& path, std::vector<XmlNotes::PlacedComment>& placed) {
    for (const Comment& comment : notes.comments) placed.push_back({path, comment});
    for (const auto& [position, child] : notes.children) {
        path.steps.push_back({{}, position});
        gather_comments(child, path, placed);
        path.steps.pop_back();
    }
}

} // namespace

const Notes& Notes::none() {
    static const Notes empty;
    return empty;
}

Result<Notes> Notes::from(const std::vector<XmlNotes::PlacedComment>& placed, const Cell& root) {
    Notes top;
    // Opening a list takes time, and so does a search for an id.
    struct Opened {
        Cells cells;
        std::unordered_map<std::string_view, std::vector<std::size_t>> positions{};
    };
    std::unordered_map<const Notes*, Opened> opened;
    const auto position_in = [](Opened& list, const RecordPath::Step& step) {
        if (step.id.empty()) return step.index;
        if (list.positions.empty()) {
            for (std::size_t position = 0; position < list.cells.size(); ++position)
                list.positions[list.cells.id(position)].push_back(position);
        }
        const auto found = list.positions.find(step.id);
        return found != list.positions.end() && step.index < found->second.size() ? found->second[step.index]
                                                                                  : SIZE_MAX;
    };
    for (const auto& [path, comment] : placed) {
        Notes* notes = &top;
        Cell cell = root;
        for (const RecordPath::Step& step : path.steps) {
            auto list = opened.find(notes);
            if (list == opened.end()) list = opened.emplace(notes, Opened{Cells(cell)}).first;
            const std::size_t position = position_in(list->second, step);
            if (position >= list->second.cells.size())
                return Error(ErrorCode::not_found, "has a comment, but no such record").with_path(path);
            cell = list->second.cells[position];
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
    const auto found = children.find(position);
    return found != children.end() ? found->second : none();
}

std::vector<const Comment*> Notes::at(Comment::Place place) const {
    std::vector<const Comment*> found;
    for (const Comment& comment : comments) {
        if (comment.place == place) found.push_back(&comment);
    }
    return found;
}

std::vector<const Comment*> Notes::all_within() const {
    std::vector<const Comment*> found = at(Comment::Place::inside);
    gather_below(*this, found);
    return found;
}

bool Notes::has_marker() const {
    return std::ranges::count(comments, Comment::Kind::conflict_marker, &Comment::kind) != 0 ||
           std::ranges::any_of(children, [](const auto& child) { return child.second.has_marker(); });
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

} // namespace cairn::edit
