#pragma once

#include <cairn/tree.hpp>

namespace cairn::edit {

/// The position of the child that `step` leads to. Where it would be the very next to be added, the number of children.
std::optional<std::size_t> position_of(const Node& parent, const RecordPath::Step& step);

/// The steps to a node's children, each in constant time.
class ChildSteps {
public:
    explicit ChildSteps(const Node& parent) : parent_(parent) {}

    RecordPath::Step operator[](std::size_t position);

private:
    const Node& parent_;
    std::vector<std::size_t> occurrences_;
};

} // namespace cairn::edit
