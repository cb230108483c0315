#include "merge/merger.hpp"

#include "diff/excerpt.hpp"
#include "merge/obstacles.hpp"

#include <algorithm>

namespace cairn::edit {
namespace {

bool have_same_data(const RecordRef& a, const RecordRef& b) {
    return a.grid_width() == b.grid_width() && a.cell() == b.cell();
}

bool are_the_same(const RecordRef& a, const RecordRef& b) {
    return a.notes().has_same_comments(b.notes()) && have_same_data(a, b);
}

bool differ_in_size(const RecordRef& a, const RecordRef& b) {
    return a.grid_width() != b.grid_width() || Cells(a.cell()).size() != Cells(b.cell()).size();
}

Node renamed(const RecordRef& record, std::string_view id) {
    Node node = node_of(record);
    node.id = id;
    return node;
}

/// Adds the comments that an equal record has, and that the node lacks.
void join_comments(Node& node, const Notes& other) {
    node.comments = merge_comments({}, node.comments, other.comments);
    for (const auto& [position, child] : other.children) join_comments(node.children[position], child);
}

} // namespace

void add_conflict(Node& into, const std::function<void()>& add_ours, const std::function<void()>& add_theirs) {
    const auto mark = [&](std::size_t position, const char* text, Comment::Place place) {
        std::vector<Comment>& comments = into.children[position].comments;
        comments.insert(place == Comment::Place::before ? comments.begin() : comments.end(),
                        {text, place, Comment::Kind::conflict_marker});
    };
    const std::size_t first = into.children.size();
    add_ours();
    const std::size_t middle = into.children.size();
    add_theirs();
    if (middle == first) {
        mark(first, "=======", Comment::Place::before);
    } else {
        mark(middle - 1, "=======", Comment::Place::after);
    }
    mark(first, "<<<<<<< ours", Comment::Place::before);
    mark(into.children.size() - 1, ">>>>>>> theirs", Comment::Place::after);
}

std::optional<Side> side_with_the_only_change(const Versions<RecordRef>& records) {
    const auto& [base, ours, theirs] = records;
    if (have_same_data(ours, base)) return Side::theirs;
    if (have_same_data(theirs, base) || have_same_data(ours, theirs)) return Side::ours;
    return std::nullopt;
}

Node disputed_value(std::string_view id) {
    constexpr std::string_view a_nan_of_its_own = "CAIRN!\xFF\x7F";
    Node value = *Node::from(detail::Access::record({Type::float64, bytes_of(a_nan_of_its_own)}));
    value.id = id;
    return value;
}

void Merger::merge(const Versions<Stretch>& records, Node& into) {
    if (records.base.count == 1 && records.ours.count == 1 && records.theirs.count == 1) {
        merge_record(records.map([](const Stretch& one) { return one[0]; }), records.ours[0].id(), into);
    } else {
        merge_groups(*this, records, into);
    }
}

void Merger::merge_record(const Versions<RecordRef>& records, std::string_view id, Node& into) {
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
    Node merged = container(id, base.type(), comments);
    const Obstacle obstacle =
        merge_children(records.map([](const RecordRef& record) { return Stretch(record); }), merged);
    if (!obstacle) {
        into.children.push_back(std::move(merged));
    } else if (const std::optional<Side> side = side_with_the_only_change(records)) {
        into.children.push_back(renamed(records[*side], id));
        into.children.back().comments = std::move(comments);
    } else if (std::ranges::count(open_, ours.width_holder()) != 0 && differ_in_size(ours, theirs)) {
        passed_up_[ours.width_holder()] = excerpt_of(ours).name + ": " + *obstacle;
    } else {
        report(*obstacle, records.map(Stretch::of));
        settle(records.map(Stretch::of), into, id);
    }
}

/// Where both sides made the same change, each may still have put what it took out somewhere else.
void Merger::find_departures(const Versions<RecordRef>& records) {
    const auto& [base, ours, theirs] = records;
    if (!base.cell().is_container()) return;
    if (ours.type() != base.type() || identity_of(ours) != identity_of(base)) {
        departures.push_back({base, std::nullopt, std::nullopt});
        return;
    }
    Merger trial(options, widths_);
    Node unused = container({}, records.base.type());
    trial.merge_children(records.map([](const RecordRef& record) { return Stretch(record); }), unused);
    std::ranges::move(trial.departures, std::back_inserter(departures));
    std::ranges::move(trial.departed_groups, std::back_inserter(departed_groups));
}

Obstacle Merger::merge_children(const Versions<Stretch>& children, Node& into) {
    const Versions<RecordRef> parents = children.map([](const Stretch& some) { return some.branch->parent; });
    const auto& [base, ours, theirs] = parents;
    if (!base.cell().is_container() || ours.type() != base.type() || theirs.type() != base.type())
        return "both sides changed it";
    // Where only one side changed the data, there are just comments to merge.
    if (Obstacle obstacle = obstacle_in_fields(parents)) {
        if (!side_with_the_only_change(parents)) return obstacle;
    }
    if (Obstacle obstacle = obstacle_in_widths(parents, widths_)) return obstacle;
    const std::size_t earlier_conflicts = conflicts.size();
    open_.push_back(&children.ours.branch->parent);
    Obstacle obstacle = merge_sequence(children, into);
    if (auto passed = passed_up_.extract(open_.back())) obstacle = std::move(passed.mapped());
    open_.pop_back();
    if (obstacle) conflicts.resize(earlier_conflicts);
    return obstacle;
}

Obstacle Merger::merge_sequence(const Versions<Stretch>& children, Node& into) {
    const auto grids = children.map([](const Stretch& some) { return Rows::of_grid(some.branch->parent); });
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

void Merger::take(const Stretch& records, Node& into) {
    const std::map<std::size_t, Notes>& noted = records.branch->parent.notes().children;
    std::size_t done = 0;
    const auto end = noted.lower_bound(records.first + records.count);
    for (auto entry = noted.lower_bound(records.first); entry != end; ++entry) {
        if (entry->second.move == nullptr && !entry->second.has_moves_within()) continue;
        const std::size_t index = entry->first - records.first;
        append(into.children, records.part(done, index - done));
        done = index + 1;
        const RecordRef record = records[index];
        if (Move* move = move_of(record)) {
            arrive(record, *move, into);
        } else {
            copy(record, record.id(), into);
        }
    }
    append(into.children, records.part(done, records.count - done));
}

void Merger::fold(const Versions<Stretch>& twins, Node& into) {
    for (std::size_t index = 0; index < twins.ours.count; ++index) {
        const RecordRef record = twins.ours[index];
        if (record.notes().has_moves_within()) {
            take(Stretch::of(record), into);
        } else {
            into.children.push_back(node_of(record));
            join_comments(into.children.back(), twins.theirs[index].notes());
        }
    }
}

void Merger::copy(const RecordRef& record, std::string_view id, Node& into) {
    if (record.notes().has_moves_within()) {
        Node inner = container(id, record.type(), record.notes().comments);
        take(Stretch(record), inner);
        into.children.push_back(std::move(inner));
    } else if (id == record.id()) {
        append(into.children, Stretch::of(record));
    } else {
        into.children.push_back(renamed(record, id));
    }
}

void Merger::arrive(const RecordRef& record, Move& move, Node& into) {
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

void Merger::settle(const Versions<Stretch>& records, Node& into, std::optional<std::string_view> id) const {
    const auto add = [&](Side side) {
        if (id) {
            into.children.push_back(renamed(records[side][0], *id));
        } else {
            append(into.children, records[side]);
        }
    };
    if (options.winner == Side::neither) {
        add_conflict(into, [&] { add(Side::ours); }, [&] { add(Side::theirs); });
    } else if (options.winner == Side::base && records.base.count == 1 && !records.base[0].cell().is_container()) {
        into.children.push_back(disputed_value(records.base[0].id()));
    } else {
        add(options.winner);
    }
}

void Merger::conflict(std::string reason, const Versions<Stretch>& records, Node& into) {
    report(std::move(reason), records);
    settle(records, into);
}

void Merger::note(const RecordRef& place, std::string text) {
    notices.push_back({.code = NoticeCode::guessed, .text = std::move(text), .path = place.path()});
}

} // namespace cairn::edit
