#include "merge/merger.hpp"

#include "merge/doubt.hpp"
#include "merge/side_edits.hpp"

#include <algorithm>

namespace cairn::edit {
namespace {

bool have_same_comments(const Stretch& a, const Stretch& b) {
    const Notes& a_notes = a.branch->parent.notes();
    const Notes& b_notes = b.branch->parent.notes();
    for (std::size_t index = 0; index < std::min(a.count, b.count); ++index) {
        if (!a_notes.child(a.first + index).has_same_comments(b_notes.child(b.first + index))) return false;
    }
    return true;
}

/// Walks the base's elements, and the gaps between them.
class ElementMerger {
public:
    ElementMerger(Merger& merger, const Sequences& sequences, Node& into)
        : merger_(merger), base_(sequences.versions[0]), ours_(base_, sequences.versions[1]),
          theirs_(base_, sequences.versions[2]), into_(into) {}

    [[nodiscard]] Obstacle renumbering() const {
        for (const Side side : both_sides) {
            if (is_renumbered(edits(side))) return clash(side, "renumbered its elements", "changed it");
        }
        return std::nullopt;
    }

    void run() {
        compare_edits(ours_, theirs_);
        for (std::size_t origin = 0; origin <= base_.size(); ++origin) {
            if (has_placed(origin)) fill_gap(origin);
            if (origin == base_.size() || ours_.has_moved[origin] || theirs_.has_moved[origin]) continue;
            if (is_untouched(origin)) {
                origin = keep_untouched_run(origin);
            } else {
                keep(origin);
            }
        }
    }

    /// After `run`: whether all neighbours that either side swapped are still that way round.
    [[nodiscard]] bool keeps_both_orders() const {
        for (const Side side : both_sides) {
            Position previous = unmatched;
            for (const Position origin : edits(side).backward) {
                if (origin == unmatched || rank_[origin] == unmatched) continue;
                if (previous != unmatched && previous > origin && rank_[previous] > rank_[origin]) return false;
                previous = origin;
            }
        }
        return true;
    }

private:
    [[nodiscard]] const SideEdits& edits(Side side) const { return side == Side::ours ? ours_ : theirs_; }
    [[nodiscard]] bool has_placed(std::size_t gap) const {
        return ours_.placed.contains(gap) || theirs_.placed.contains(gap);
    }
    [[nodiscard]] Stretch none() const { return base_.records(0, 0); }

    [[nodiscard]] Versions<Stretch> versions_of(std::size_t origin) const {
        return {base_.records(origin), ours_.version_of(origin), theirs_.version_of(origin)};
    }

    [[nodiscard]] Versions<Stretch> only(Side side, const Stretch& records) const {
        Versions<Stretch> versions{none(), none(), none()};
        versions[side] = records;
        return versions;
    }

    /// Whether neither side touched it, so that ours can be kept.
    [[nodiscard]] bool is_untouched(std::size_t origin) const {
        if (ours_.has_touched(origin) || theirs_.has_touched(origin)) return false;
        return !has_comments_ || have_same_comments(base_.records(origin), theirs_.version_of(origin));
    }

    /// Returns the last origin of the run.
    std::size_t keep_untouched_run(std::size_t first) {
        std::size_t end = first + 1;
        while (end < base_.size() && is_untouched(end) && !has_placed(end)) ++end;
        for (std::size_t origin = first; origin < end; ++origin) rank_[origin] = next_rank_++;
        merger_.take(ours_.after.records(ours_.forward[first], end - first), into_);
        return end - 1;
    }

    /// Adds whatever becomes of one of the base's elements.
    void keep(std::size_t origin) {
        const Versions<Stretch> records = versions_of(origin);
        if (is_match_in_doubt(origin)) {
            merger_.conflict("both sides changed it or its neighbours, and it is unclear which element is which",
                             records, into_);
        } else if (!ours_.is_removed(origin) && !theirs_.is_removed(origin)) {
            rank_[origin] = next_rank_++;
            merger_.merge(records, into_);
        } else {
            remove(origin, records);
        }
    }

    /// Whether a side's match for the element is in doubt, where that decides what the other side's edit does.
    [[nodiscard]] bool is_match_in_doubt(std::size_t origin) const {
        for (const Side side : both_sides) {
            const SideEdits& own = edits(side);
            const SideEdits& other = edits(other_than(side));
            if (own.is_removed(origin) || (other.is_removed(origin) && own.has_changed[origin])) continue;
            const bool is_in_doubt = own.survivor_of.contains(own.forward[origin]) ||
                                     (other.has_touched(origin) && !is_beyond_doubt(own, origin));
            const bool both_did_the_same =
                own.has_changed[origin] && own.version_of(origin).cells() == other.version_of(origin).cells();
            // Two new values for a bare one are a conflict in any case.
            const bool is_plain_conflict =
                own.has_changed[origin] && other.has_changed[origin] && base_.fields(origin).empty();
            if (is_in_doubt && !both_did_the_same && !is_plain_conflict) return true;
        }
        return false;
    }

    void remove(std::size_t origin, const Versions<Stretch>& records) {
        const Side keeper = ours_.is_removed(origin) ? Side::theirs : Side::ours;
        const bool is_kept = records[keeper].count != 0;
        const bool is_changed = is_kept && edits(keeper).has_changed[origin];
        if (is_kept && !is_changed && have_same_comments(records.base, records[keeper])) return;
        record_departure(origin, records);
        const SideEdits& remover = edits(other_than(keeper));
        if (const auto renamed = remover.edited_renames.find(origin); renamed != remover.edited_renames.end()) {
            Versions<Stretch> both = records;
            both[other_than(keeper)] = remover.after.records(renamed->second);
            merger_.conflict(clash(keeper, "changed it", "renamed it"), both, into_);
        } else if (move_of(records.base[0]) != nullptr) {
            if (!is_kept && merger_.options.winner == Side::base) append(into_.children, records.base);
        } else if (is_changed) {
            merger_.conflict(clash(keeper, "changed it", "removed it"), records, into_);
        }
    }

    void record_departure(std::size_t origin, const Versions<Stretch>& records) {
        if (!base_.is_group(origin)) {
            merger_.departures.push_back(
                records.map([](const Stretch& one) { return one.count != 0 ? std::optional(one[0]) : std::nullopt; }));
        } else if (base_.key && is_removed_by_both(origin)) {
            const std::optional<std::size_t> key = records.base.cells().position_of(base_.key->first_id());
            if (key) merger_.departed_groups.push_back(records.base[*key]);
        }
    }

    void fill_gap(std::size_t gap) {
        const Versions<std::span<const Position>> runs{{}, ours_.placed_before(gap), theirs_.placed_before(gap)};
        if (!are_rivals(gap, runs)) {
            for (const Side side : both_sides) {
                for (const Position position : runs[side]) place(side, position);
            }
            return;
        }
        const auto records_of = [&](Side side) {
            return runs[side].empty() ? none() : edits(side).after.records(runs[side].front(), runs[side].size());
        };
        const char* reason = runs.ours.empty() || runs.theirs.empty()
                                 ? "one side removed a record that the other replaced"
                                 : "both sides put different records here";
        const Stretch replaced = is_removed_by_both(gap) ? base_.records(gap) : none();
        merger_.conflict(reason, {replaced, records_of(Side::ours), records_of(Side::theirs)}, into_);
    }

    [[nodiscard]] bool is_removed_by_both(std::size_t origin) const {
        return origin < base_.size() && ours_.is_removed(origin) && theirs_.is_removed(origin);
    }

    /// Different additions at one place both survive, unless they are bare numbers, or stand for a record that is gone.
    [[nodiscard]] bool are_rivals(std::size_t gap, const Versions<std::span<const Position>>& runs) const {
        bool are_numbers = !runs.ours.empty() && !runs.theirs.empty();
        for (const Side side : both_sides) {
            const SideEdits& own = edits(side);
            for (const Position position : runs[side]) {
                const bool is_nameless_addition = own.is_added(position) && own.after.labels[position] == Labels::none;
                const bool has_a_counterpart = own.placed_at_origin.contains(position) ||
                                               own.twin_of.contains(position) || own.double_of.contains(position);
                if (!is_nameless_addition || has_a_counterpart) return false;
                are_numbers = are_numbers && own.after.cells(position).are_numbers();
            }
        }
        return are_numbers || (is_removed_by_both(gap) && base_.labels[gap] == Labels::none);
    }

    void place(Side side, Position position) {
        const SideEdits& own = edits(side);
        const Stretch records = own.after.records(position);
        if (own.placed_at_origin.contains(position)) return;
        if (!own.is_added(position)) {
            place_moved(side, own.backward[position]);
        } else if (const auto twin = own.twin_of.find(position); twin != own.twin_of.end()) {
            if (side == Side::ours) place_twins({none(), records, theirs_.after.records(twin->second)});
        } else if (const auto same = own.double_of.find(position); same != own.double_of.end()) {
            place_double(side, records, same->second);
        } else if (const auto survivor = own.survivor_of.find(position); survivor != own.survivor_of.end()) {
            place_survivor(side, records, survivor->second);
        } else {
            merger_.take(records, into_);
        }
    }

    void place_twins(const Versions<Stretch>& twins) {
        if (twins.ours.cells() != twins.theirs.cells()) {
            merger_.conflict("both sides added it, with different values", twins, into_);
            return;
        }
        merger_.fold(twins, into_);
    }

    void place_double(Side side, const Stretch& records, Position other_position) {
        const SideEdits& other = edits(other_than(side));
        Versions<Stretch> both = only(side, records);
        both[other_than(side)] = other.after.records(other_position);
        if (side == Side::ours || !other.double_of.contains(other_position))
            merger_.report("both sides added the same value, at different places or among different others", both);
        merger_.settle(only(side, records), into_);
    }

    void place_survivor(Side side, const Stretch& records, std::size_t origin) {
        Versions<Stretch> versions = only(side, records);
        versions.base = base_.records(origin);
        merger_.report(clash(side, "seem to have renamed or rewritten it", "removed or renamed it"), versions);
        if (merger_.options.winner != Side::base) {
            merger_.settle(versions, into_);
        } else if (restored_.insert(origin).second) {
            append(into_.children,
                   versions.base); // Both sides may have a survivor, but merged ancestors get it back only once.
        }
    }

    void place_moved(Side side, std::size_t origin) {
        if (!ours_.has_moved[origin] || !theirs_.has_moved[origin]) {
            keep(origin);
        } else if (ours_.gap_of.at(ours_.forward[origin]) == theirs_.gap_of.at(theirs_.forward[origin])) {
            if (side == Side::ours) keep(origin);
        } else {
            if (side == Side::ours) merger_.report("both sides moved it, to different places", versions_of(origin));
            const Side winner = merger_.options.winner;
            if (winner == Side::neither) merger_.settle(only(side, edits(side).version_of(origin)), into_);
            if (winner == side || (winner == Side::base && side == Side::ours)) keep(origin);
        }
    }

    Merger& merger_;
    const Elements& base_;
    SideEdits ours_;
    SideEdits theirs_;
    Node& into_;
    bool has_comments_ = !none().branch->parent.notes().children.empty() ||
                         !theirs_.after.records(0, 0).branch->parent.notes().children.empty();
    /// For each origin, its place among those that are in the result.
    std::vector<Position> rank_ = std::vector(base_.size(), unmatched);
    Position next_rank_ = 0;
    std::set<std::size_t> restored_;
};

} // namespace

Obstacle merge_elements(Merger& merger, const Versions<Stretch>& children, Node& into) {
    const Sequences sequences(std::array{children.base, children.ours, children.theirs});
    if (sequences.is_irregular) return "both sides changed it, and it is unclear which of its records belong together";
    for (const Elements& version : std::span(sequences.versions).subspan(1)) {
        if (version.labels.has_repeats()) return "two of its elements have the same " + version.key->text();
    }
    ElementMerger elements(merger, sequences, into);
    if (Obstacle renumbered = elements.renumbering()) return renumbered;
    const std::size_t earlier_conflicts = merger.conflicts.size();
    elements.run();
    if (merger.conflicts.size() == earlier_conflicts && !elements.keeps_both_orders())
        return "both sides reordered it, in ways that contradict";
    return std::nullopt;
}

void merge_groups(Merger& merger, const Versions<Stretch>& groups, Node& into) {
    const Sequences sequences = Sequences::of_groups(std::array{groups.base, groups.ours, groups.theirs});
    ElementMerger(merger, sequences, into).run();
}

} // namespace cairn::edit
