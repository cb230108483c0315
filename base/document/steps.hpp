#pragma once

#include <cairn/record_path.hpp>

#include "stream/columns/cells.hpp"

#include <unordered_map>

// Between a path's steps and the positions of children, which may be `Cells` or `Peeks`.
namespace cairn::edit {

/// The position of the child that `step` leads to. If appending one child would make it, that is the number of
/// children.
template <class Siblings>
std::optional<std::size_t> position_of(const Siblings& children, const RecordPath::Step& step) {
    const std::size_t count = children.size();
    if (step.id.empty()) return step.index <= count ? std::optional(step.index) : std::nullopt;
    std::size_t passed = 0;
    for (std::size_t position = 0; position < count; ++position) {
        if (children.id(position) != step.id) continue;
        if (passed == step.index) return position;
        ++passed;
    }
    return passed == step.index ? std::optional(count) : std::nullopt;
}

/// The reverse. A child with an id is named by that.
template <class Siblings>
RecordPath::Step step_to(const Siblings& children, std::size_t position) {
    RecordPath::Step step{std::string(children.id(position)), position};
    for (std::size_t earlier = 0; !step.id.empty() && earlier < position; ++earlier) {
        if (children.id(earlier) != step.id) --step.index;
    }
    return step;
}

/// The steps to the children of one parent, each in constant time.
class ChildSteps {
public:
    template <class Siblings>
    RecordPath::Step at(const Siblings& children, std::size_t position) {
        const std::string_view id = children.id(position);
        if (id.empty()) return {{}, position};
        if (occurrences_.empty()) {
            std::unordered_map<std::string_view, std::size_t> seen;
            for (std::size_t index = 0; index < children.size(); ++index)
                occurrences_.push_back(seen[children.id(index)]++);
        }
        return {std::string(id), occurrences_[position]};
    }

private:
    std::vector<std::size_t> occurrences_;
};

} // namespace cairn::edit
