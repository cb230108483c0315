#include "merge/merger.hpp"

#include <algorithm>

// Elements that have an identity. Those that all versions have are *common*, and the others lie in the gaps between
// them. An *origin* is a position in the base.
namespace cairn::edit {
namespace {

/// Of the common elements: their origins in some order, or their ranks in some order by their ranks in another.
using Order = std::vector<Position>;

/// The base has the elements in rising order. Each stretch that none enters or leaves gets the order of the side that
/// changed it. Nothing if both did, and not alike.
std::optional<Order> merge_rankings(Order ours, const Order& theirs) {
    Position highest = 0;
    for (Position first = 0, last = 0; last < ours.size(); ++last) {
        highest = std::max({highest, ours[last], theirs[last]});
        if (highest != last) continue;
        const std::span own = std::span(ours).subspan(first, last + 1 - first);
        const std::span other = std::span(theirs).subspan(first, own.size());
        if (std::ranges::is_sorted(own)) std::ranges::copy(other, own.begin());
        if (!std::ranges::is_sorted(other) && !std::ranges::equal(own, other)) return std::nullopt;
        first = last + 1;
    }
    return ours;
}

class KeyedMerger {
public:
    KeyedMerger(Merger& merger, const Versions<const Elements*>& elements, const RepeatedIds& repeated)
        : merger_(merger), elements_(elements), repeated_(repeated) {
        for (const Side side : both_sides) match(side);
    }

    /// False if there is no order that suits both sides, in which case ours is used.
    bool order_common_elements() {
        for (Position origin = 0; origin < elements_.base->size(); ++origin) {
            if (is_common(origin)) order_.push_back(origin);
        }
        const auto is_in_order = [&](Side side) {
            return std::ranges::is_sorted(order_, {}, [&](Position origin) { return positions_[side][origin]; });
        };
        if (std::ranges::all_of(both_sides, is_in_order)) return true;
        const std::optional<Order> ranks = merge_rankings(ranking(Side::ours), ranking(Side::theirs));
        const Order chosen = ranks.value_or(ranking(Side::ours));
        const Order origins = order_;
        for (std::size_t index = 0; index < origins.size(); ++index) order_[chosen[index]] = origins[index];
        return ranks.has_value();
    }

    Pieces run() {
        Versions<std::vector<Lone>> lone{{}, lone_elements(Side::ours), lone_elements(Side::theirs)};
        std::size_t done = 0;
        while (!lone.ours.empty() || !lone.theirs.empty()) {
            const Side side = next_side(lone);
            const Lone next = lone[side].back();
            lone[side].pop_back();
            add_common(std::exchange(done, next.gap), next.gap);
            const std::uint64_t label = elements_[side]->labels[next.position];
            if (side == Side::ours || elements_.ours->labels.find(label) == unmatched) add(label);
        }
        add_common(done, order_.size());
        for (Position origin = 0; origin < elements_.base->size(); ++origin) {
            if (positions_.ours[origin] == unmatched && positions_.theirs[origin] == unmatched)
                add(elements_.base->labels[origin]);
        }
        return std::move(pieces_);
    }

private:
    /// An element of a side that isn't common.
    struct Lone {
        /// How many common elements come before it in the result.
        Position gap;
        /// Of the base's elements in that gap, it follows those before this origin.
        Position follows;
        /// The origin of the next element that the base has too.
        Position precedes;
        Position position;
    };

    void match(Side side) {
        const Labels& labels = elements_[side]->labels;
        origins_[side].assign(elements_[side]->size(), unmatched);
        positions_[side].assign(elements_.base->size(), unmatched);
        Position next = 0;
        for (Position origin = 0; origin < elements_.base->size(); ++origin) {
            const std::uint64_t label = elements_.base->labels[origin];
            const Position found = next < origins_[side].size() && labels[next] == label ? next : labels.find(label);
            if (found == unmatched) continue;
            positions_[side][origin] = found;
            origins_[side][found] = origin;
            next = found + 1;
        }
    }

    [[nodiscard]] bool is_common(Position origin) const {
        return origin != unmatched && positions_.ours[origin] != unmatched && positions_.theirs[origin] != unmatched;
    }

    /// For each origin in `order_`, its index there.
    [[nodiscard]] Order indices() const {
        Order all(elements_.base->size());
        for (Position index = 0; index < order_.size(); ++index) all[order_[index]] = index;
        return all;
    }

    [[nodiscard]] Order ranking(Side side) const {
        const Order index_of = indices();
        Order ranks(order_.size());
        Position rank = 0;
        for (const Position origin : origins_[side]) {
            if (is_common(origin)) ranks[index_of[origin]] = rank++;
        }
        return ranks;
    }

    /// The last one comes first. Each keeps its gap, or where the other side moved things across it, its predecessor.
    [[nodiscard]] std::vector<Lone> lone_elements(Side side) const {
        const Order rank_of = indices();
        std::vector<Lone> all;
        Position seen = 0;
        Position furthest = 0;
        Lone next{};
        for (const Position origin : origins_[side]) {
            if (is_common(origin)) {
                ++seen;
                furthest = std::max(furthest, rank_of[origin] + 1);
                next = {furthest == seen ? seen : rank_of[origin] + 1, 0, 0, next.position};
            } else {
                if (origin != unmatched) next.follows = std::max(next.follows, origin + 1);
                all.push_back(next);
            }
            ++next.position;
        }
        for (auto one = all.rbegin(); one != all.rend(); ++one) {
            const Position after = one->position + 1;
            if (after == origins_[side].size()) {
                one->precedes = unmatched;
            } else {
                one->precedes = origins_[side][after] != unmatched ? origins_[side][after] : (one - 1)->precedes;
            }
        }
        std::ranges::sort(all, std::greater(), [](const Lone& one) { return std::pair(one.gap, one.position); });
        return all;
    }

    /// Where nothing else tells, ours come first. What both added keeps its place among the additions of each.
    [[nodiscard]] Side next_side(const Versions<std::vector<Lone>>& lone) const {
        if (lone.ours.empty() || lone.theirs.empty()) return lone.ours.empty() ? Side::theirs : Side::ours;
        const Lone& ours = lone.ours.back();
        const Lone& theirs = lone.theirs.back();
        const Position their_twin = elements_.theirs->labels.find(elements_.ours->labels[ours.position]);
        const bool waits = ours.gap == theirs.gap && their_twin != unmatched && their_twin > theirs.position;
        return waits || std::tie(theirs.gap, theirs.follows, theirs.precedes) <
                            std::tie(ours.gap, ours.follows, ours.precedes)
                   ? Side::theirs
                   : Side::ours;
    }

    void add_common(std::size_t first, std::size_t end) {
        const auto continues_run = [&](Position previous, Position origin) {
            return origin == previous + 1 && positions_.ours[origin] == positions_.ours[previous] + 1 &&
                   positions_.theirs[origin] == positions_.theirs[previous] + 1 && !elements_.base->is_run(origin);
        };
        for (std::size_t count = 1; first < end; first += std::exchange(count, 1)) {
            const Position origin = order_[first];
            if (elements_.base->is_run(origin)) {
                add(elements_.base->labels[origin]);
                continue;
            }
            while (first + count < end && continues_run(order_[first + count - 1], order_[first + count])) ++count;
            merger_.merge_run(elements_, {origin, positions_.ours[origin], positions_.theirs[origin]}, count, pieces_);
        }
    }

    void add(std::uint64_t label) {
        bool is_run = false;
        const Records records = elements_.map([&](const Elements* version) {
            const Position position = version->labels.find(label);
            is_run = is_run || (position != unmatched && version->is_run(position));
            return position != unmatched ? version->records(position) : version->records(0, 0);
        });
        if (!is_run) {
            add_piece(pieces_, merger_.merge(records));
            return;
        }
        const Versions<Elements> runs = records.map([&](const Stretch& run) { return Elements(run, repeated_); });
        for (Piece& piece : merge_diff3(merger_, {&runs.base, &runs.ours, &runs.theirs}))
            pieces_.push_back(std::move(piece));
    }

    Merger& merger_;
    const Versions<const Elements*>& elements_;
    const RepeatedIds& repeated_;
    /// For each side: the position of each origin, and the origin of each position. Either may be `unmatched`.
    Versions<std::vector<Position>> positions_;
    Versions<std::vector<Position>> origins_;
    Order order_;
    Pieces pieces_;
};

} // namespace

std::optional<Pieces> merge_keyed(Merger& merger, const Versions<const Elements*>& elements,
                                  const RepeatedIds& repeated, bool is_set) {
    KeyedMerger keyed(merger, elements, repeated);
    if (!keyed.order_common_elements() && !is_set) return std::nullopt;
    Pieces pieces = keyed.run();
    for (Piece& member : pieces) {
        // A value that comes into a set is no other value that has moved.
        const Stretch& records = member.records[first_holder(member.records)];
        const bool is_value = is_set && records.count == 1 && !records[0].cell().is_container();
        if (is_value && (member.role == Role::changed || member.role == Role::alike)) member.role = Role::edited;
    }
    return pieces;
}

} // namespace cairn::edit
