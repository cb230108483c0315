#pragma once

#include <cairn/tree.hpp>

#include "stream/columns/cells.hpp"

#include <unordered_map>

// Between a path's steps and the positions of children, for trees and for streams.
namespace cairn::edit {

inline std::string_view id_at(std::span<const Node> children, std::size_t position) { return children[position].id; }
inline std::string_view id_at(const stream::Cells& children, std::size_t position) { return children.id(position); }

/// The position of the child that `step` leads to. If appending one child would make it, that is the number of
/// children.
template <class Children>
std::optional<std::size_t> position_of(const Children& children, const RecordPath::Step& step) {
    const std::size_t count = children.size();
    if (step.id.empty()) return step.index <= count ? std::optional(step.index) : std::nullopt;
    std::size_t passed = 0;
    for (std::size_t position = 0; position < count; ++position) {
        if (id_at(children, position) != step.id) continue;
        if (passed == step.index) return position;
        ++passed;
    }
    return passed == step.index ? std::optional(count) : std::nullopt;
}

/// The steps to the children of one parent, each in constant time.
class ChildSteps {
public:
    template <class Children>
    RecordPath::Step at(const Children& children, std::size_t position) {
        const std::string_view id = id_at(children, position);
        if (id.empty()) return {{}, position};
        if (occurrences_.empty()) {
            std::unordered_map<std::string_view, std::size_t> seen;
            for (std::size_t index = 0; index < children.size(); ++index)
                occurrences_.push_back(seen[id_at(children, index)]++);
        }
        return {std::string(id), occurrences_[position]};
    }

private:
    std::vector<std::size_t> occurrences_;
};

} // namespace cairn::edit
