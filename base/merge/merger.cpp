#include "merge/merger.hpp"

#include "diff/excerpt.hpp"
#include "merge/obstacles.hpp"

#include <algorithm>

namespace cairn::edit {
namespace {

bool have_same_data(const Item& a, const Item& b) { return a.grid_width() == b.grid_width() && a.cell() == b.cell(); }

bool are_the_same(const Item& a, const Item& b) {
    return a.notes().has_same_comments(b.notes()) && have_same_data(a, b);
}

bool differ_in_size(const Item& a, const Item& b) {
    return a.grid_width() != b.grid_width() || Cells(a.cell()).size() != Cells(b.cell()).size();
}

} // namespace

std::optional<Side> side_with_the_only_change(const Versions<Item>& records) {
    const auto& [base, ours, theirs] = records;
    if (have_same_data(ours, base)) return Side::theirs;
    if (have_same_data(theirs, base) || have_same_data(ours, theirs)) return Side::ours;
    return std::nullopt;
}

Assembly disputed_value(std::string_view id) {
    constexpr std::string_view a_nan_of_its_own = "CAIRN!\xFF\x7F";
    return {id, Cell({Type::float64, bytes_of(a_nan_of_its_own)}), {}};
}

void Merger::merge(const Versions<Stretch>& records, Assembly& into) {
    if (records.base.count == 1 && records.ours.count == 1 && records.theirs.count == 1) {
        merge_record(records.map([](const Stretch& one) { return one[0]; }), records.ours[0].id(), into);
    } else {
        merge_groups(*this, records, into);
    }
}

void Merger::merge_record(const Versions<Item>& records, std::string_view id, Assembly& into) {
    const auto& [base, ours, theirs] = records;
    const bool is_ours_unchanged = are_the_same(ours, base);
    if (is_ours_unchanged || are_the_same(theirs, base)) {
        copy(is_ours_unchanged ? theirs : ours, id, into);
        return;
    }
    if (are_the_same(ours, theirs) && !base.notes().has_moves_within()) {
        find_departures(records);
        copy(ours, id, into);
        return;
    }
    std::vector<Comment> comments =
        merge_comments(base.notes().comments, ours.notes().comments, theirs.notes().comments);
    Assembly merged(id, base.type(), comments);
    const Obstacle obstacle = merge_children(records.map([](const Item& record) { return Stretch(record); }), merged);
    if (!obstacle) {
        into.add(std::move(merged));
    } else if (const std::optional<Side> side = side_with_the_only_change(records)) {
        const Item& changed = records[*side];
        into.add(Assembly(id, changed.cell(), {std::move(comments), nullptr, changed.notes().children}));
    } else if (std::ranges::count(open_, ours.width_holder()) != 0 && differ_in_size(ours, theirs)) {
        passed_up_[ours.width_holder()] = excerpt_of(ours).name + ": " + *obstacle;
    } else {
        report(*obstacle, records.map(Stretch::of));
        settle(records.map(Stretch::of), into, id);
    }
}

/// Where both sides made the same change, each may still have put what it took out somewhere else.
void Merger::find_departures(const Versions<Item>& records) {
    const auto& [base, ours, theirs] = records;
    if (!base.cell().is_container()) return;
    if (ours.type() != base.type() || identity_of(ours) != identity_of(base)) {
        departures.push_back({base, std::nullopt, std::nullopt});
        return;
    }
    Merger trial(options, widths_);
    Assembly unused({}, records.base.type());
    trial.merge_children(records.map([](const Item& record) { return Stretch(record); }), unused);
    std::ranges::move(trial.departures, std::back_inserter(departures));
    std::ranges::move(trial.departed_groups, std::back_inserter(departed_groups));
}

Obstacle Merger::merge_children(const Versions<Stretch>& children, Assembly& into) {
    const Versions<Item> parents = children.map([](const Stretch& some) { return some.children->parent; });
    const auto& [base, ours, theirs] = parents;
    if (!base.cell().is_container() || ours.type() != base.type() || theirs.type() != base.type())
        return "both sides changed it";
    // Where only one side changed the data, there are just comments to merge.
    if (Obstacle obstacle = obstacle_in_fields(parents)) {
        if (!side_with_the_only_change(parents)) return obstacle;
    }
    if (Obstacle obstacle = obstacle_in_widths(parents, widths_)) return obstacle;
    const std::size_t earlier_conflicts = conflicts.size();
    open_.push_back(&children.ours.children->parent);
    Obstacle obstacle = merge_sequence(children, into);
    if (auto passed = passed_up_.extract(open_.back())) obstacle = std::move(passed.mapped());
    open_.pop_back();
    if (obstacle) conflicts.resize(earlier_conflicts);
    return obstacle;
}

Obstacle Merger::merge_sequence(const Versions<Stretch>& children, Assembly& into) {
    const auto grids = children.map([](const Stretch& some) { return Rows::of_grid(some.children->parent); });
    if (grids.base && grids.ours && grids.theirs)
        return merge_cells(*this, {*grids.base, *grids.ours, *grids.theirs}, into);

    const Versions<Cells> cells = children.map([](const Stretch& some) { return some.cells(); });
    if (!cells.base.are_numbers() || !cells.ours.are_numbers() || !cells.theirs.are_numbers())
        return merge_elements(*this, children, into);
    if (cells.ours.size() == cells.base.size() && cells.theirs.size() == cells.base.size())
        return merge_cells(*this, children.map([](const Stretch& some) { return Rows{some, some.count, 1}; }), into);
    if (!can_match_numbers(cells))
        return "both sides changed it, and with its new length it is unclear which number is which";
    return merge_elements(*this, children, into);
}

/// For numbers whose count changed, so that their positions don't tell which is which.
bool Merger::can_match_numbers(const Versions<Cells>& numbers) const {
    if (!can_align(numbers, options.limits)) return false;
    const bool has_only_comments_to_merge = numbers.ours == numbers.base || numbers.theirs == numbers.base;
    return has_only_comments_to_merge || are_sets_of_numbers(numbers);
}

void Merger::take(const Stretch& records, Assembly& into) {
    const std::map<std::size_t, Notes>& noted = records.children->parent.notes().children;
    std::size_t done = 0;
    const auto end = noted.lower_bound(records.first + records.count);
    for (auto entry = noted.lower_bound(records.first); entry != end; ++entry) {
        if (entry->second.move == nullptr && !entry->second.has_moves_within()) continue;
        const std::size_t index = entry->first - records.first;
        into.keep(records.part(done, index - done));
        done = index + 1;
        const Item record = records[index];
        if (Move* move = move_of(record)) {
            arrive(record, *move, into);
        } else {
            copy(record, record.id(), into);
        }
    }
    into.keep(records.part(done, records.count - done));
}

void Merger::fold(const Versions<Stretch>& twins, Assembly& into) {
    for (std::size_t index = 0; index < twins.ours.count; ++index) {
        const Item record = twins.ours[index];
        if (record.notes().has_moves_within()) {
            take(Stretch::of(record), into);
        } else {
            into.add(Assembly(record.id(), record.cell(), join_comments(record.notes(), twins.theirs[index].notes())));
        }
    }
}

void Merger::copy(const Item& record, std::string_view id, Assembly& into) {
    if (record.notes().has_moves_within()) {
        Assembly inner(id, record.type(), record.notes().comments);
        take(Stretch(record), inner);
        into.add(std::move(inner));
    } else if (id == record.id()) {
        into.keep(Stretch::of(record));
    } else {
        into.add(Assembly(id, record.cell(), record.notes()));
    }
}

void Merger::arrive(const Item& record, Move& move, Assembly& into) {
    if (move.was_left_behind(record)) return;
    const bool is_first = !std::exchange(move.was_reached, true);
    if (move.stayed != Side::neither) {
        if (is_first) merge_record(move.places.map([](const auto& place) { return *place; }), record.id(), into);
        return;
    }
    const Stretch none = Stretch::of(record).part(0, 0);
    const Side side = move.places.ours && &move.places.ours->notes() == &record.notes() ? Side::ours : Side::theirs;
    if (is_first) {
        report(move.places[other_than(side)] ? "both sides moved it, to different parents"
                                             : clash(side, "moved it to another parent", "removed it"),
               move.places.map([&](const auto& place) { return place ? Stretch::of(*place) : none; }));
    }
    Versions<Stretch> here{none, none, none};
    here[side] = Stretch::of(record);
    settle(here, into);
}

void Merger::report(std::string reason, const Versions<Stretch>& records) {
    conflicts.push_back(
        {std::move(reason), excerpt_of(records.base), excerpt_of(records.ours), excerpt_of(records.theirs)});
}

void Merger::settle(const Versions<Stretch>& records, Assembly& into, std::optional<std::string_view> id) const {
    const auto add = [&](Side side) {
        if (id) {
            into.add(Assembly(*id, records[side][0].cell(), records[side][0].notes()));
        } else {
            into.keep(records[side]);
        }
    };
    if (options.winner == Side::neither) {
        into.add_conflict([&] { add(Side::ours); }, [&] { add(Side::theirs); });
    } else if (options.winner == Side::base && records.base.count == 1 && !records.base[0].cell().is_container()) {
        into.add(disputed_value(records.base[0].id()));
    } else {
        add(options.winner);
    }
}

void Merger::conflict(std::string reason, const Versions<Stretch>& records, Assembly& into) {
    report(std::move(reason), records);
    settle(records, into);
}

void Merger::note(const Item& place, std::string text) {
    notices.push_back({.code = NoticeCode::guessed, .text = std::move(text), .path = place.path()});
}

} // namespace cairn::edit
