#include "reflect/path_tree.hpp"

#include <utility>

namespace cairn::detail {

std::string_view PathTree::id_of(const Step& step) const {
    return std::string_view(ids_).substr(step.id_start, step.id_size);
}

PathTree::Path PathTree::add(const Location& location) {
    std::size_t depth = 0;
    return add(location, depth);
}

PathTree::Path PathTree::add(const Location& location, std::size_t& depth) {
    if (location.parent == nullptr) return 0;
    const Path parent = add(*location.parent, depth);
    if (depth == latest_.size()) latest_.push_back(0);
    Path& latest = latest_[depth++];
    Step step = steps_[latest];
    const bool has_same_id = id_of(step) == location.id;
    if (latest != 0 && has_same_id && step.parent == parent && step.index == location.index) return latest;
    if (!has_same_id) {
        step.id_start = ids_.size();
        ids_ += location.id;
    }
    steps_.push_back({parent, step.id_start, location.id.size(), location.index});
    latest = steps_.size() - 1;
    return latest;
}

std::size_t PathTree::take_new_bytes() {
    const std::size_t bytes = steps_.size() * sizeof(Step) + ids_.size();
    return bytes - std::exchange(counted_bytes_, bytes);
}

Outcome PathTree::with_location(Path path, std::span<const std::uint32_t> positions,
                                FunctionRef<Outcome(const Location&)> use) const {
    std::vector<Location> chain;
    for (; path != 0; path = steps_[path].parent) chain.push_back({nullptr, id_of(steps_[path]), steps_[path].index});
    chain.emplace_back();
    for (std::size_t inner = 0; inner + 1 < chain.size(); ++inner) {
        chain[inner].parent = &chain[inner + 1];
        if (positions.empty() || !chain[inner].is_position()) continue;
        chain[inner].index = positions.front();
        positions = positions.subspan(1);
    }
    return use(chain.front());
}

} // namespace cairn::detail
