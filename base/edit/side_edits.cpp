#include "edit/side_edits.hpp"

#include "edit/doubt.hpp"

#include <algorithm>
#include <unordered_map>

namespace cairn::edit {
namespace {

void pair_up(std::map<Position, Position>& ours, std::map<Position, Position>& theirs, Position our_position,
             Position their_position) {
    ours[our_position] = their_position;
    theirs[their_position] = our_position;
}

void find_twins_by_label(SideEdits& ours, SideEdits& theirs) {
    for (const Position position : ours.added) {
        if (!ours.after.labels.is_unique(position)) continue;
        const Position other = theirs.after.labels.find(ours.after.labels[position]);
        if (other != unmatched && theirs.after.labels.is_unique(other) && theirs.is_added(other))
            pair_up(ours.twin_of, theirs.twin_of, position, other);
    }
}

std::vector<Position> nameless_additions(const SideEdits& side, std::span<const Position> positions) {
    std::vector<Position> nameless;
    std::ranges::copy_if(positions, std::back_inserter(nameless), [&](Position position) {
        return side.is_added(position) && !side.after.labels.is_unique(position);
    });
    return nameless;
}

/// Without a label, additions are one only if all that both sides put in one place is the same.
void find_twins_by_place(SideEdits& ours, SideEdits& theirs) {
    for (const auto& [gap, positions] : ours.placed) {
        const std::vector<Position> our_run = nameless_additions(ours, positions);
        const std::vector<Position> their_run = nameless_additions(theirs, theirs.placed_before(gap));
        const auto are_equal = [&](Position a, Position b) { return ours.after.cells(a) == theirs.after.cells(b); };
        if (!std::ranges::equal(our_run, their_run, are_equal)) continue;
        for (std::size_t index = 0; index < our_run.size(); ++index)
            pair_up(ours.twin_of, theirs.twin_of, our_run[index], their_run[index]);
    }
}

void find_doubles(SideEdits& ours, SideEdits& theirs) {
    std::unordered_multimap<std::uint64_t, Position> waiting;
    for (const Position position : nameless_additions(ours, ours.added)) {
        if (!ours.twin_of.contains(position)) waiting.emplace(ours.after.fingerprint(position), position);
    }
    for (const Position position : nameless_additions(theirs, theirs.added)) {
        const auto found = waiting.find(theirs.after.fingerprint(position));
        if (found == waiting.end() || theirs.twin_of.contains(position)) continue;
        pair_up(ours.double_of, theirs.double_of, found->second, position);
        waiting.erase(found);
    }
}

} // namespace

SideEdits::SideEdits(const Elements& base, const Elements& own, LoneLabel lone_labels)
    : Alignment(base, own, lone_labels) {
    std::size_t gap = 0;
    for (Position position = 0; position < own.size(); ++position) {
        if (!is_added(position) && !has_moved[backward[position]]) {
            gap = std::size_t{backward[position]} + 1;
            continue;
        }
        placed[gap].push_back(position);
        gap_of[position] = gap;
    }
}

Stretch SideEdits::version_of(std::size_t origin) const {
    return is_removed(origin) ? after.records(0, 0) : after.records(forward[origin]);
}

std::span<const Position> SideEdits::placed_before(std::size_t origin) const {
    const auto found = placed.find(origin);
    return found != placed.end() ? std::span<const Position>(found->second) : std::span<const Position>();
}

void compare_edits(SideEdits& ours, SideEdits& theirs) {
    if (!ours.added.empty() && !theirs.added.empty()) {
        find_twins_by_label(ours, theirs);
        find_twins_by_place(ours, theirs);
        find_doubles(ours, theirs);
    }
    std::vector<Position> removed_by_both;
    std::ranges::set_intersection(ours.removed, theirs.removed, std::back_inserter(removed_by_both));
    for (SideEdits* side : {&ours, &theirs}) {
        for (const Pair pair : possible_survivors(*side, removed_by_both))
            side->survivor_of.emplace(pair.second, pair.first);
    }
}

} // namespace cairn::edit
