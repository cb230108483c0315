#include "diff/alignment.hpp"

#include "diff/unlabelled.hpp"

#include <algorithm>

namespace cairn::edit {
namespace {

std::vector<Position> unmatched_in(const std::vector<Position>& matches) {
    std::vector<Position> positions;
    for (Position position = 0; position < matches.size(); ++position) {
        if (matches[position] == unmatched) positions.push_back(position);
    }
    return positions;
}

/// Whether the matched positions only ever rise.
bool is_in_order(const std::vector<Position>& matches) {
    Position latest = 0;
    for (const Position position : matches) {
        if (position == unmatched) continue;
        if (position < latest) return false;
        latest = position;
    }
    return true;
}

} // namespace

Alignment::Alignment(const Elements& earlier, const Elements& later)
    : before(earlier), after(later), forward(before.size(), unmatched), backward(after.size(), unmatched),
      has_moved(before.size()), has_changed(before.size()) {
    match_by_label();
    match_the_rest();
    removed = unmatched_in(forward);
    added = unmatched_in(backward);
    find_moves();
    find_changes();
}

void Alignment::match(Pair pair) {
    forward[pair.first] = static_cast<Position>(pair.second);
    backward[pair.second] = static_cast<Position>(pair.first);
}

void Alignment::match_by_label() {
    std::size_t next = 0;
    for (std::size_t origin = 0; origin < before.size(); ++origin) {
        if (!before.labels.is_unique(origin)) continue;
        const std::uint64_t label = before.labels[origin];
        const std::size_t position =
            next < after.size() && after.labels[next] == label ? next : after.labels.find(label);
        if (position == unmatched || !after.labels.is_unique(position)) continue;
        match({origin, position});
        next = position + 1;
    }
}

void Alignment::match_the_rest() {
    const auto rest_of = [&](const Elements& own, const std::vector<Position>& matches, const Elements& other) {
        std::vector<Position> rest = unmatched_in(matches);
        std::erase_if(rest, [&](Position position) {
            return own.labels.is_unique(position) && other.labels.find(own.labels[position]) == unmatched;
        });
        return rest;
    };
    const std::vector<Position> origins = rest_of(before, forward, after);
    const std::vector<Position> positions = rest_of(after, backward, before);
    for (const Pair pair : match_unlabelled({before, origins}, {after, positions}))
        match({origins[pair.first], positions[pair.second]});
}

void Alignment::find_moves() {
    if (is_in_order(forward)) return;
    Pairs pairs;
    for (std::size_t origin = 0; origin < before.size(); ++origin) {
        has_moved[origin] = !is_removed(origin);
        if (!is_removed(origin)) pairs.push_back({origin, forward[origin]});
    }
    for (const Pair pair : longest_rising(pairs)) has_moved[pair.first] = false;
}

void Alignment::find_changes() {
    for (std::size_t origin = 0, end = 0; origin < before.size(); ++origin) {
        if (is_removed(origin)) continue;
        if (end <= origin) {
            end = origin + 1;
            while (end < before.size() && !before.is_group(end - 1) && forward[end] == forward[end - 1] + 1) ++end;
        }
        // Neighbours that are still neighbours are compared together, up to the first that differs.
        const std::size_t length = end - origin - 1;
        origin += before.cells(origin, length).common_length(after.cells(forward[origin], length));
        has_changed[origin] = before.cells(origin) != after.cells(forward[origin]);
    }
}

Pairs Alignment::renames() const {
    if (removed.empty() || added.empty()) return {};
    const auto contents = [](const Elements& elements, const std::vector<Position>& positions) {
        std::vector<std::uint64_t> fingerprints;
        fingerprints.reserve(positions.size());
        for (const Position position : positions) fingerprints.push_back(elements.content_fingerprint(position));
        return fingerprints;
    };
    Pairs pairs;
    for (const Pair pair : unique_in_both(contents(before, removed), contents(after, added))) {
        const Pair renamed{removed[pair.first], added[pair.second]};
        const Cells fields = before.fields(renamed.first);
        const bool is_only_a_key = before.key && before.value_of(*before.key, renamed.first) && fields.size() == 1 &&
                                   Cells(fields[0]).size() <= 1;
        const bool has_a_name = before.labels[renamed.first] != Labels::none || !before.id(renamed.first).empty();
        if (has_a_name && !is_only_a_key) pairs.push_back(renamed);
    }
    return pairs;
}

} // namespace cairn::edit
