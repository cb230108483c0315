#include "edit/steps.hpp"

#include <unordered_map>

namespace cairn::edit {

std::optional<std::size_t> position_of(const Node& parent, const RecordPath::Step& step) {
    const std::size_t count = parent.children.size();
    if (step.id.empty()) return step.index <= count ? std::optional(step.index) : std::nullopt;
    std::size_t passed = 0;
    for (std::size_t position = 0; position < count; ++position) {
        if (parent.children[position].id == step.id && passed++ == step.index) return position;
    }
    return passed == step.index ? std::optional(count) : std::nullopt;
}

RecordPath::Step ChildSteps::operator[](std::size_t position) {
    const std::string& id = parent_.children[position].id;
    if (id.empty()) return {{}, position};
    if (occurrences_.empty()) {
        std::unordered_map<std::string_view, std::size_t> seen;
        for (const Node& child : parent_.children) occurrences_.push_back(seen[child.id]++);
    }
    return {id, occurrences_[position]};
}

} // namespace cairn::edit
