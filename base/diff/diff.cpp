#include <cairn/diff.hpp>

#include "diff/alignment.hpp"
#include "diff/excerpt.hpp"
#include "diff/likeness.hpp"
#include "diff/resize.hpp"
#include "diff/rule_checks.hpp"
#include "document/node_writer.hpp"

#include <map>

namespace cairn {
namespace edit {
namespace {

class Differ {
public:
    using Kind = Change::Kind;

    std::vector<Change> changes;

    /// The two are known to differ.
    void compare(const RecordRef& before, const RecordRef& after) {
        if (before.type() != after.type() || !before.cell().is_container()) {
            changes.push_back({Kind::changed, excerpt_of(before), excerpt_of(after)});
            return;
        }
        const std::optional<Rows> old_grid = Rows::of_grid(before);
        const std::optional<Rows> new_grid = old_grid ? Rows::of_grid(after) : std::nullopt;
        if (new_grid) {
            compare_grids(*old_grid, *new_grid);
            return;
        }
        const Rows old_row = Rows::single(before);
        const Rows new_row = Rows::single(after);
        if (old_row.all.cells().are_numbers() && new_row.all.cells().are_numbers()) {
            compare_numbers(old_row, new_row);
        } else {
            compare_elements(Sequences(std::array{old_row.all, new_row.all}));
        }
    }

private:
    void compare_grids(const Rows& before, const Rows& after) {
        const Offset offset = find_placement(before, after);
        if (!before.has_size_of(after)) {
            Change& change = changes.emplace_back(Change{Kind::resized, size_of(before), size_of(after)});
            if (offset != Offset())
                change.after->text += ", shifted by " + std::to_string(offset.x) + ", " + std::to_string(offset.y);
        }
        for (const Area& area : areas_of(uncovered_strips(before, after, {-offset.x, -offset.y}), true))
            changes.push_back({Kind::removed, excerpt_of(before, area), std::nullopt, area.count()});
        for (const Area& area : areas_of(differing_strips(before, after, offset), true))
            list_changed(before, after, area, offset);
        for (const Area& area : areas_of(uncovered_strips(after, before, offset), true))
            changes.push_back({Kind::added, std::nullopt, excerpt_of(after, area), area.count()});
    }

    static Excerpt size_of(const Rows& grid) {
        Excerpt excerpt = excerpt_of(grid.all.branch->parent);
        excerpt.text = std::to_string(grid.width) + " x " + std::to_string(grid.height) + " cells";
        return excerpt;
    }

    static bool is_listed_as_area(std::size_t count) {
        constexpr std::size_t fewest = 4;
        return count >= fewest;
    }

    void list_changed(const Rows& before, const Rows& after, const Area& area, Offset offset) {
        const Strip& strip = area.strips[0];
        const bool is_one_container = area.count() == 1 && after.all[after.position(strip)].cell().is_container();
        const bool is_one_change = after.is_grid ? !is_one_container : is_listed_as_area(strip.count);
        if (is_one_change) {
            changes.push_back({Kind::changed, excerpt_of(before, area, offset), excerpt_of(after, area), area.count()});
            return;
        }
        for (std::size_t x = strip.x; x < strip.x + strip.count; ++x)
            compare(before.all[*before.position_under(x, strip.y, offset)], after.all[strip.y * after.width + x]);
    }

    /// Numbers match by position if the length is the same. Otherwise the runs that both have are found first, and the
    /// numbers between two runs match by position.
    void compare_numbers(const Rows& before, const Rows& after) {
        const Cells old_cells = before.all.cells();
        const Cells new_cells = after.all.cells();
        const auto common_length = [&](Pair from) {
            return old_cells.part(from.first).common_length(new_cells.part(from.second));
        };
        const Pair sizes{before.width, after.width};
        std::vector<CommonRun> runs;
        if (sizes.first != sizes.second) runs = common_runs(sizes, common_length).value_or(runs);
        runs.push_back({sizes, 0});
        Pair done{0, 0};
        for (const auto& [start, count] : runs) {
            const std::size_t paired = std::min(start.first - done.first, start.second - done.second);
            const Rows old_part{before.all.part(done.first, paired), paired, 1};
            const Rows new_part{after.all.part(done.second, paired), paired, 1};
            const Offset shift{static_cast<std::ptrdiff_t>(done.second) - static_cast<std::ptrdiff_t>(done.first)};
            for (const Strip& strip : differing_strips(old_part, new_part, {}))
                list_changed(before, after, run_of(done.second + strip.x, strip.count), shift);
            list_numbers(Kind::removed, before, done.first + paired, start.first);
            list_numbers(Kind::added, after, done.second + paired, start.second);
            done = {start.first + count, start.second + count};
        }
    }

    static Area run_of(std::size_t first, std::size_t count) { return areas_of({{first, 0, count}}, false)[0]; }

    void list_numbers(Kind kind, const Rows& numbers, std::size_t first, std::size_t end) {
        if (is_listed_as_area(end - first)) {
            list_lone(kind, excerpt_of(numbers, run_of(first, end - first)), end - first);
        } else {
            list_records(kind, numbers.all.part(first, end - first));
        }
    }

    void list_records(Kind kind, const Stretch& records) {
        for (std::size_t index = 0; index < records.count; ++index) list_lone(kind, excerpt_of(records[index]), 1);
    }

    void list_lone(Kind kind, std::optional<Excerpt> excerpt, std::size_t count) {
        Change& change = changes.emplace_back();
        change.kind = kind;
        change.count = count;
        std::optional<Excerpt>& side = kind == Kind::added ? change.after : change.before;
        side = std::move(excerpt);
    }

    /// The origin of each element that was renamed, by its position.
    static std::map<std::size_t, std::size_t> renames_in(const Alignment& alignment) {
        std::map<std::size_t, std::size_t> origins;
        for (const Pair pair : alignment.renames()) origins[pair.second] = pair.first;
        if (alignment.removed.size() != 1 || alignment.added.size() != 1) return origins;
        // A list that was also edited is still known by most of its fields.
        const Pair lone{alignment.removed[0], alignment.added[0]};
        if (alignment.before.id(lone.first) != alignment.after.id(lone.second) &&
            likeness(alignment.before, lone.first, alignment.after, lone.second) > 0.5)
            origins[lone.second] = lone.first;
        return origins;
    }

    void compare_elements(const Sequences& sequences) {
        const Elements& before = sequences.versions[0];
        const Elements& after = sequences.versions[1];
        const Alignment alignment(before, after);
        const std::map<std::size_t, std::size_t> renamed = renames_in(alignment);
        std::vector<bool> was_renamed(before.size());
        for (const auto& [position, origin] : renamed) was_renamed[origin] = true;

        std::size_t passed = 0;
        const auto list_removed = [&] {
            for (; passed < before.size() && (alignment.is_removed(passed) || alignment.has_moved[passed]); ++passed) {
                if (alignment.is_removed(passed) && !was_renamed[passed])
                    list_records(Kind::removed, before.records(passed));
            }
        };
        list_removed();
        for (std::size_t position = 0; position < after.size(); ++position) {
            const std::size_t origin = alignment.backward[position];
            if (const auto rename = renamed.find(position); rename != renamed.end()) {
                list_renamed(alignment, {rename->second, position});
            } else if (origin == unmatched) {
                list_records(Kind::added, after.records(position));
            } else {
                list_matched(alignment, {origin, position});
                if (!alignment.has_moved[origin]) ++passed;
                list_removed();
            }
        }
    }

    void list_renamed(const Alignment& alignment, Pair pair) {
        const Elements& before = alignment.before;
        const Elements& after = alignment.after;
        // A group's key is one of its own records, so that record shows the change.
        const bool is_group = before.is_group(pair.first) || after.is_group(pair.second);
        if (!is_group)
            changes.push_back(
                {Kind::renamed, excerpt_of(before.item(pair.first)), excerpt_of(after.item(pair.second))});
        if (is_group || before.content_fingerprint(pair.first) != after.content_fingerprint(pair.second))
            compare_pair(alignment, pair);
    }

    void list_matched(const Alignment& alignment, Pair pair) {
        if (alignment.has_moved[pair.first]) {
            changes.push_back({Kind::moved, excerpt_of(alignment.before.records(pair.first)),
                               excerpt_of(alignment.after.records(pair.second))});
        }
        if (alignment.has_changed[pair.first]) compare_pair(alignment, pair);
    }

    void compare_pair(const Alignment& alignment, Pair pair) {
        const std::array records{alignment.before.records(pair.first), alignment.after.records(pair.second)};
        if (alignment.before.is_group(pair.first) || alignment.after.is_group(pair.second)) {
            compare_elements(Sequences::of_groups(records));
        } else {
            compare(records[0][0], records[1][0]);
        }
    }
};

} // namespace

} // namespace edit

Result<std::vector<Change>> diff(View before, View after, const Rules& rules, const Limits& limits) {
    if (const Status usable = edit::check_versions(std::array{before, after}, rules, limits); !usable)
        return usable.error();
    const edit::RuleSet rule_set(rules);
    const edit::RecordRef old_root(edit::Source::borrow(before, limits, rule_set.root(before, limits)));
    const edit::RecordRef new_root(edit::Source::borrow(after, limits, rule_set.root(after, limits)));
    edit::Differ differ;
    if (old_root.cell() != new_root.cell()) differ.compare(old_root, new_root);
    return std::move(differ.changes);
}

Result<std::vector<Change>> diff(const Document& before, const Document& after, const Rules& rules,
                                 const Limits& limits) {
    const Result<std::shared_ptr<const edit::Source>> old = edit::source_of(before, limits);
    if (!old) return old.error();
    return edit::source_of(after, limits).and_then([&](const std::shared_ptr<const edit::Source>& now) {
        return diff((*old)->view, now->view, rules, limits);
    });
}

} // namespace cairn
