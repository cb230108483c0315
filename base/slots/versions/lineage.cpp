#include "slots/versions/lineage.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

namespace cairn::detail::slots {

namespace {

std::vector<std::size_t> indices_of(const std::vector<bool>& is_chosen) {
    std::vector<std::size_t> indices;
    for (std::size_t index = 0; index < is_chosen.size(); ++index) {
        if (is_chosen[index]) indices.push_back(index);
    }
    return indices;
}

} // namespace

Lineage::Lineage(std::vector<Relative> versions) : versions_(std::move(versions)) {
    sort();
    for (std::size_t index = 0; index < versions_.size(); ++index)
        index_.emplace(versions_[index].version.name.text, index);
    find_heads();
}

void Lineage::sort() {
    std::ranges::sort(versions_, std::greater(),
                      [](const Relative& each) { return std::tie(each.version.name.number, each.version.name.text); });
    // A backup whose time came from a clock alone is no later than any version with a higher number.
    std::vector<std::pair<std::uint64_t, Relative>> timed;
    timed.reserve(versions_.size());
    std::uint64_t earliest = std::numeric_limits<std::uint64_t>::max();
    for (Relative& each : versions_) {
        earliest = std::min(earliest, each.version.name.time);
        const std::uint64_t time = each.is_timed_by_clock && !each.is_synced ? earliest : each.version.name.time;
        timed.emplace_back(time, std::move(each));
    }
    std::ranges::stable_sort(timed, std::greater(), [](const auto& entry) { return entry.first; });

    versions_.clear();
    for (auto& [time, each] : timed) {
        times_.push_back(time);
        versions_.push_back(std::move(each));
    }
}

void Lineage::find_heads() {
    std::vector<bool> is_ancestor(versions_.size());
    std::vector<std::size_t> synced;
    for (std::size_t index = 0; index < versions_.size(); ++index) {
        if (!versions_[index].is_synced || is_ancestor[index]) continue;
        synced.push_back(index);
        mark_ancestors(index, is_ancestor);
    }
    std::erase_if(synced, [&](std::size_t index) { return is_ancestor[index]; });

    heads_ = synced;
    for (std::size_t index = 0; index < versions_.size(); ++index) {
        const Relative& backup = versions_[index];
        if (backup.is_synced || is_ancestor[index] || backup.has_damaged_manifest) continue;
        if (std::ranges::none_of(synced, [&](std::size_t other) { return has_replaced(index, other); })) continue;
        heads_.push_back(index);
        mark_ancestors(index, is_ancestor);
    }
    std::erase_if(heads_, [&](std::size_t index) { return is_ancestor[index]; });
    std::ranges::sort(heads_);
}

bool Lineage::has_replaced_by_number(std::size_t later, std::size_t earlier) const {
    return versions_[earlier].version.name.number < versions_[later].version.name.number &&
           times_[earlier] <= times_[later];
}

bool Lineage::has_replaced(std::size_t later, std::size_t earlier) const {
    if (versions_[later].ancestry != Ancestry::recorded) return has_replaced_by_number(later, earlier);
    return std::ranges::count(versions_[later].ancestors, versions_[earlier].version.name.text) != 0;
}

void Lineage::mark_ancestors(std::size_t start, std::vector<bool>& is_ancestor) const {
    const Ancestry ancestry = versions_[start].ancestry;
    for (std::size_t index = start + 1; ancestry != Ancestry::recorded && index < versions_.size(); ++index) {
        const bool may_be_rival = ancestry == Ancestry::unknown && versions_[index].is_synced;
        if (!may_be_rival && has_replaced_by_number(start, index)) is_ancestor[index] = true;
    }

    // A manifest lists only so many, and theirs list the rest. An ancestor is always earlier, so there is no cycle.
    std::vector<std::size_t> unvisited{start};
    while (!unvisited.empty()) {
        const std::size_t later = unvisited.back();
        unvisited.pop_back();
        for (const std::string& name : versions_[later].ancestors) {
            const std::optional<std::size_t> earlier = find(name);
            if (!earlier || *earlier <= later || is_ancestor[*earlier]) continue;
            is_ancestor[*earlier] = true;
            unvisited.push_back(*earlier);
        }
    }
}

std::optional<std::size_t> Lineage::find(const std::string& name) const {
    const auto found = index_.find(name);
    return found != index_.end() ? std::optional(found->second) : std::nullopt;
}

bool Lineage::is_head(std::size_t index) const { return std::ranges::binary_search(heads_, index); }

std::optional<std::size_t> Lineage::head_after(const std::string& name) const {
    for (const std::size_t head : heads_) {
        if (std::ranges::count(names_in_line_of(head), name) != 0) return head;
    }
    return std::nullopt;
}

std::vector<std::size_t> Lineage::lines_of(const std::vector<std::size_t>& starts) const {
    std::vector<bool> is_in_line(versions_.size());
    for (const std::size_t start : starts) {
        mark_ancestors(start, is_in_line);
        is_in_line[start] = true;
    }
    return indices_of(is_in_line);
}

std::vector<std::size_t> Lineage::own_line_of(std::size_t head) const {
    std::vector<std::size_t> others = heads_;
    std::erase(others, head);
    std::vector<std::size_t> own;
    std::ranges::set_difference(lines_of({head}), lines_of(others), std::back_inserter(own));
    return own;
}

std::vector<std::string> Lineage::names_in_line_of(std::size_t index) const {
    std::vector<std::string> names;
    for (const std::size_t each : lines_of({index})) names.push_back(versions_[each].version.name.text);
    for (const std::string& name : versions_[index].ancestors) {
        if (!find(name)) names.push_back(name);
    }
    return names;
}

} // namespace cairn::detail::slots
