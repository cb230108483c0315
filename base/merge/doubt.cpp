#include "merge/doubt.hpp"

#include "diff/likeness.hpp"

#include <algorithm>
#include <unordered_set>

namespace cairn::edit {
namespace {

constexpr double half = 0.5;
/// How many neighbours on each side are weighed as rivals, so that a merge takes linear time.
constexpr std::size_t rivals_each_way = 48;

Pair window(std::size_t middle, std::size_t size) {
    return {middle - std::min(middle, rivals_each_way), std::min(size, middle + rivals_each_way + 1)};
}

std::span<const Position> nearest(std::span<const Position> positions, std::size_t own) {
    const auto middle = static_cast<std::size_t>(std::ranges::lower_bound(positions, own) - positions.begin());
    const auto [first, end] = window(middle, positions.size());
    return positions.subspan(first, end - first);
}

/// Whether `test` holds for any other element near this one, or for any of the nearest `unmatched_ones`.
template <class Test>
bool any_rival(std::size_t own, std::size_t size, std::span<const Position> unmatched_ones, Test test) {
    const auto [first, end] = window(own, size);
    for (std::size_t other = first; other < end; ++other) {
        if (other != own && test(other)) return true;
    }
    return std::ranges::any_of(nearest(unmatched_ones, own), test);
}

/// Which elements of the earlier version may be rivals. A touched one was changed or removed.
enum class Rivals : std::uint8_t { touched, touched_or_different, all };

/// Whether either element of the matched pair has a rival: another one in its version that is at least as like its
/// match.
bool has_rival(const Alignment& alignment, std::size_t origin, Rivals rivals) {
    const Elements& before = alignment.before;
    const Elements& after = alignment.after;
    const std::size_t position = alignment.forward[origin];
    const double own = likeness(before, origin, after, position);
    const auto is_earlier_rival = [&](std::size_t other) {
        const bool counts = !alignment.is_intact(other) || rivals == Rivals::all ||
                            (rivals == Rivals::touched_or_different && before.cells(other) != before.cells(origin));
        return counts && likeness(before, other, after, position) >= own;
    };
    const auto is_later_rival = [&](std::size_t other) {
        const bool counts = alignment.is_added(other) || alignment.has_changed[alignment.backward[other]];
        return counts && likeness(before, origin, after, other) >= own;
    };
    return any_rival(origin, before.size(), alignment.removed, is_earlier_rival) ||
           any_rival(position, after.size(), alignment.added, is_later_rival);
}

/// Whether it has the same neighbours as before.
bool is_in_place(const Alignment& alignment, std::size_t origin) {
    const std::size_t position = alignment.forward[origin];
    const bool is_first = origin == 0;
    const bool is_last = origin + 1 == alignment.before.size();
    const bool has_same_previous =
        is_first ? position == 0 : position != 0 && alignment.forward[origin - 1] == position - 1;
    const bool has_same_next =
        is_last ? position + 1 == alignment.after.size() : alignment.forward[origin + 1] == position + 1;
    return has_same_previous && has_same_next;
}

/// Whether two elements that differ have several fields, and differ in only one.
bool is_one_edit_away(const Elements& elements, std::size_t index, std::size_t other) {
    return elements.fields(index).size() > 1 && edits_between(elements, index, elements, other).count == 1;
}

/// Whether its match could as well be a neighbour's. That is so if the neighbour is equal or one edit away, nothing
/// intact lies between the two, and something was added, removed or moved beside them.
bool could_slide(const Alignment& alignment, std::size_t origin) {
    constexpr std::size_t longest_search = 1024;
    bool has_double = false;
    bool has_shift = alignment.has_moved[origin];
    const auto search = [&](const Elements& elements, std::size_t start, auto is_settled, auto is_shift) {
        const Cells own = elements.cells(start);
        for (const bool is_forward : {false, true}) {
            const std::size_t room = is_forward ? elements.size() - start - 1 : start;
            for (std::size_t distance = 1; distance <= room; ++distance) {
                const std::size_t other = is_forward ? start + distance : start - distance;
                const bool is_double = elements.cells(other) == own;
                if (!is_double && is_settled(other)) break;
                has_double = has_double || is_double || is_one_edit_away(elements, start, other);
                has_shift = has_shift || is_shift(other) || distance == longest_search;
                if (distance == longest_search) break;
            }
        }
    };
    const auto stayed = [&](std::size_t other) { return alignment.is_intact(other) && !alignment.has_moved[other]; };
    const auto left = [&](std::size_t other) { return alignment.is_removed(other) || alignment.has_moved[other]; };
    const auto came = [&](std::size_t other) { return alignment.is_added(other) || left(alignment.backward[other]); };
    const auto was_there = [&](std::size_t other) { return !came(other) && stayed(alignment.backward[other]); };
    search(alignment.before, origin, stayed, left);
    search(alignment.after, alignment.forward[origin], was_there, came);
    return has_double && has_shift;
}

/// Whether the changed element's label may now belong to another object. A number may be just a position, or be used
/// again, and a shared object's label may say no more than who points to it.
bool may_have_passed_its_label_on(const Alignment& alignment, std::size_t origin) {
    const Elements& before = alignment.before;
    const bool is_shared_object = !before.key && before.id(origin).empty() && before.cell(origin).type() == Type::list;
    if (!is_shared_object && !before.number(origin)) return false;
    const std::size_t position = alignment.forward[origin];
    const Edits edits = edits_between(before, origin, alignment.after, position);
    if (edits.has_text && edits.count > 1 && likeness(before, origin, alignment.after, position) <= half) return true;
    const bool may_have_shifted = is_shared_object || !alignment.added.empty() || !alignment.removed.empty();
    return may_have_shifted && has_rival(alignment, origin, Rivals::touched);
}

/// Whether the elements' numbers are consecutive, with none left out.
bool has_consecutive_numbers(const Elements& elements) {
    std::int64_t lowest = INT64_MAX;
    std::int64_t highest = 0;
    std::size_t count = 0;
    for (std::size_t index = 0; index < elements.size(); ++index) {
        const std::optional<std::int64_t> number = elements.number(index);
        if (!number || *number < 0) continue;
        lowest = std::min(lowest, *number);
        highest = std::max(highest, *number);
        ++count;
    }
    return count != 0 && static_cast<std::uint64_t>(highest - lowest) == count - 1;
}

} // namespace

bool is_beyond_doubt(const Alignment& alignment, std::size_t origin) {
    const Elements& before = alignment.before;
    const Elements& after = alignment.after;
    const std::size_t position = alignment.forward[origin];
    const bool is_by_label = before.labels.is_unique(origin) && after.labels.is_unique(position) &&
                             before.labels[origin] == after.labels[position];
    if (is_by_label) return !alignment.has_changed[origin] || !may_have_passed_its_label_on(alignment, origin);
    if (!alignment.has_changed[origin]) return !could_slide(alignment, origin);

    if (likeness(before, origin, after, position) <= half) return false;
    const Edits edits = edits_between(before, origin, after, position);
    if (!is_in_place(alignment, origin)) return edits.count == 1 && !has_rival(alignment, origin, Rivals::all);
    if (edits.count == 1) return !has_rival(alignment, origin, Rivals::touched);
    // A new object shares all its defaults with the one that it replaces, but differs in its kind or in several more.
    const bool is_small_edit = (edits.count == 2 && !edits.has_text) || before.cell(origin).type() == Type::array;
    return is_small_edit && !has_rival(alignment, origin, Rivals::touched_or_different);
}

Pairs possible_survivors(const Alignment& alignment, std::span<const Position> origins) {
    if (origins.empty()) return {};
    const Elements& before = alignment.before;
    const Elements& after = alignment.after;
    Pairs found = alignment.renames();
    std::erase_if(found, [&](Pair pair) { return !std::ranges::binary_search(origins, pair.first); });

    std::vector<Position> candidates;
    for (Position position = 0; position < after.size(); ++position) {
        const bool is_rewritten = !alignment.is_added(position) &&
                                  alignment.has_changed[alignment.backward[position]] &&
                                  !after.labels.is_unique(position);
        if (alignment.is_added(position) || is_rewritten) candidates.push_back(position);
    }
    for (const Position origin : origins) {
        // A name may be edited along with other fields, but a number hardly ever is.
        const bool has_a_name = before.labels.is_unique(origin);
        if (has_a_name && (before.number(origin) || before.fields(origin).empty())) continue;
        for (const Position position : nearest(candidates, origin)) {
            if (after.labels.is_unique(position) != has_a_name) continue;
            const bool is_comparable = has_a_name || before.id(origin) == after.id(position);
            const double score = is_comparable ? likeness(before, origin, after, position) : 0;
            const bool is_taken_by_a_likelier = !alignment.is_added(position) &&
                                                likeness(before, alignment.backward[position], after, position) > score;
            if (score >= half && !is_taken_by_a_likelier) found.push_back({origin, position});
        }
    }
    return found;
}

bool is_renumbered(const Alignment& alignment) {
    const Elements& before = alignment.before;
    const Elements& after = alignment.after;
    std::vector<Position> changed;
    for (Position origin = 0; origin < before.size(); ++origin) {
        if (alignment.has_changed[origin] && before.labels.is_unique(origin) && before.number(origin))
            changed.push_back(origin);
    }
    if (changed.empty()) return false;

    std::unordered_set<std::uint64_t> old_contents;
    std::unordered_set<std::uint64_t> new_contents;
    for (const Position origin : alignment.removed) old_contents.insert(before.content_fingerprint(origin));
    for (const Position origin : changed) old_contents.insert(before.content_fingerprint(origin));
    for (const Position origin : changed) new_contents.insert(after.content_fingerprint(alignment.forward[origin]));
    for (const Position position : alignment.added) new_contents.insert(after.content_fingerprint(position));
    // With nothing added or removed, a renumbering only swaps contents around.
    const std::size_t enough =
        alignment.added.empty() && alignment.removed.empty() ? changed.size() : changed.size() / 2 + 1;
    const auto is_true_of_most = [&](auto test) {
        return static_cast<std::size_t>(std::ranges::count_if(changed, test)) >= enough;
    };
    const auto took_another_content = [&](Position origin) {
        return old_contents.contains(after.content_fingerprint(alignment.forward[origin]));
    };
    const auto passed_its_content_on = [&](Position origin) {
        return new_contents.contains(before.content_fingerprint(origin));
    };
    return (is_true_of_most(took_another_content) || is_true_of_most(passed_its_content_on)) &&
           has_consecutive_numbers(before) && has_consecutive_numbers(after);
}

} // namespace cairn::edit
