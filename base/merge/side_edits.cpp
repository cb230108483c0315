#include "merge/side_edits.hpp"

#include "merge/doubt.hpp"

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

/// The other side may also have it in place of an element that it replaced.
void find_doubles(SideEdits& own, const SideEdits& other) {
    const std::vector<Position> additions = nameless_additions(own, own.added);
    if (additions.empty()) return;
    std::unordered_multimap<std::uint64_t, Position> waiting;
    for (Position position = 0; position < other.after.size(); ++position) {
        const bool is_new = other.is_added(position) || other.has_changed[other.backward[position]];
        if (is_new && !other.twin_of.contains(position)) waiting.emplace(other.after.fingerprint(position), position);
    }
    for (const Position position : additions) {
        const auto found = waiting.find(own.after.fingerprint(position));
        if (found == waiting.end() || own.twin_of.contains(position)) continue;
        own.double_of[position] = found->second;
        waiting.erase(found);
    }
}

void find_edited_renames(SideEdits& own, const SideEdits& other) {
    const auto is_edited = [&](std::size_t origin) -> bool { return other.has_changed[origin]; };
    if (std::ranges::none_of(own.removed, is_edited)) return;
    for (const auto [origin, renamed] : own.renames()) {
        const auto position = static_cast<Position>(renamed);
        if (!is_edited(origin) || own.twin_of.contains(position) || own.double_of.contains(position)) continue;
        own.edited_renames[origin] = position;
        own.placed_at_origin.insert(position);
    }
}

} // namespace

SideEdits::SideEdits(const Elements& base, const Elements& own) : Alignment(base, own) {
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
    }
    find_doubles(ours, theirs);
    find_doubles(theirs, ours);
    find_edited_renames(ours, theirs);
    find_edited_renames(theirs, ours);
    std::vector<Position> removed_by_both;
    std::ranges::set_intersection(ours.removed, theirs.removed, std::back_inserter(removed_by_both));
    for (SideEdits* side : {&ours, &theirs}) {
        for (const Pair pair : possible_survivors(*side, removed_by_both))
            side->survivor_of.emplace(pair.second, pair.first);
    }
}

} // namespace cairn::edit
