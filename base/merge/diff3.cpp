#include "diff/hunks.hpp"
#include "merge/merger.hpp"

#include <algorithm>
#include <cstdlib>
#include <unordered_map>

// Elements without an identity. Hunks that overlap make a *chunk*, and each chunk is taken from one side or conflicts.
namespace cairn::edit {
namespace {

class Diff3 {
public:
    Diff3(Merger& merger, const Versions<const Elements*>& elements) : merger_(merger), elements_(elements) {}

    Pieces run() {
        Versions<std::vector<Hunk>> hunks;
        for (const Side side : both_sides)
            hunks[side] = find_hunks(*elements_.base, *elements_[side], merger_.are_same, merger_.limits);
        const bool do_sides_differ =
            !hunks.ours.empty() && !hunks.theirs.empty() && !merger_.are_same(all_of(Side::ours), all_of(Side::theirs));
        if (do_sides_differ) join_moves(hunks);
        Lists rest{{}, hunks.ours, hunks.theirs};
        while (!rest.ours.empty() || !rest.theirs.empty()) add_chunk(rest);
        keep_up_to(elements_.base->size());
        if (do_sides_differ) report_doubles();
        return std::move(pieces_);
    }

private:
    using Lists = Versions<std::span<const Hunk>>;

    /// A piece that is a chunk, and the elements that it has.
    struct Chunk {
        std::size_t piece;
        Versions<Range> ranges;
    };

    [[nodiscard]] Cells all_of(Side side) const { return elements_[side]->cells(0, elements_[side]->size()); }

    static void join(std::vector<Hunk>& hunks, Range some) {
        const auto first = hunks.begin() + static_cast<std::ptrdiff_t>(some.first);
        const auto last = hunks.begin() + static_cast<std::ptrdiff_t>(some.end - 1);
        *last = {{first->before.first, last->before.end}, {first->after.first, last->after.end}};
        hunks.erase(first, last);
    }

    /// Moves that cross could undo one another. So if both sides have moves, each side's become one hunk with all that
    /// they pass.
    void join_moves(Versions<std::vector<Hunk>>& hunks) const {
        const auto keeps_size = [&](Side side) { return elements_[side]->size() == elements_.base->size(); };
        if (std::ranges::all_of(both_sides, keeps_size) && all_of(Side::base).are_numbers()) {
            // They may be a position or a colour, so what looks like a shift may as well be new values.
            for (const Side side : both_sides) {
                if (!std::ranges::all_of(hunks[side], &Hunk::is_in_place)) join(hunks[side], {0, hunks[side].size()});
            }
            return;
        }
        Versions<Range> moving{{}, {SIZE_MAX, 0}, {SIZE_MAX, 0}};
        for (const Side side : both_sides) {
            std::map<std::pair<std::uint64_t, bool>, std::size_t> first_hunks;
            for (std::size_t index = 0; index < hunks[side].size(); ++index) {
                for (const auto& [value, more] : balance(hunks[side][index].before, hunks[side][index].after, side)) {
                    if (more == 0) continue;
                    first_hunks.emplace(std::pair(value, more > 0), index);
                    const auto start = first_hunks.find({value, more < 0});
                    if (start != first_hunks.end())
                        moving[side] = {std::min(moving[side].first, start->second), index + 1};
                }
            }
            if (moving[side].end == 0) return;
        }
        for (const Side side : both_sides) join(hunks[side], moving[side]);
    }

    void keep_up_to(std::size_t end) {
        const std::size_t count = end - next_.base;
        merger_.merge_run(elements_, next_, count, pieces_);
        for (const Side side : all_versions) next_[side] += count;
    }

    /// Takes the first chunk's hunks off `rest`. Two hunks that touch overlap only if both add elements there.
    static Lists take_chunk(Lists& rest, Range& covered) {
        const auto start_of = [&](Side side) {
            return rest[side].empty() ? std::pair(SIZE_MAX, SIZE_MAX)
                                      : std::pair(rest[side][0].before.first, rest[side][0].before.end);
        };
        covered.first = std::min(start_of(Side::ours), start_of(Side::theirs)).first;
        covered.end = covered.first;
        Lists taken{{}, rest.ours.first(0), rest.theirs.first(0)};
        bool has_grown = false;
        while (!rest.ours.empty() || !rest.theirs.empty()) {
            const Side side = start_of(Side::ours) <= start_of(Side::theirs) ? Side::ours : Side::theirs;
            const Hunk& hunk = rest[side][0];
            const bool overlaps =
                hunk.before.first < covered.end || (hunk.before.first == covered.end && has_grown && hunk.grows());
            if (!overlaps && !(taken.ours.empty() && taken.theirs.empty())) break;
            has_grown = has_grown || hunk.grows();
            covered.end = std::max(covered.end, hunk.before.end);
            taken[side] = {taken[side].data(), taken[side].size() + 1};
            rest[side] = rest[side].subspan(1);
        }
        return taken;
    }

    /// The numbers of elements in each piece of a chunk. There is one piece, unless the hunks only change or remove
    /// single elements, and agree where they overlap.
    [[nodiscard]] std::vector<Versions<std::size_t>> split(Lists hunks, Range covered) const {
        Versions<std::size_t> whole{covered.size(), covered.size(), covered.size()};
        bool is_by_element = true;
        for (const Side side : both_sides) {
            for (const Hunk& hunk : hunks[side]) {
                whole[side] += hunk.after.size() - hunk.before.size();
                is_by_element = is_by_element && (hunk.is_in_place || hunk.after.size() == 0);
            }
        }
        const Cells old = elements_.base->cells(covered.first, covered.size());
        const bool is_one_sided = hunks.ours.empty() || hunks.theirs.empty();
        if (is_one_sided ? !is_by_element || old.are_numbers() : is_disputed(old)) return {whole};
        if (!is_by_element) return split_off_addition(whole);

        std::vector<Versions<std::size_t>> pieces;
        for (Versions<std::size_t> at = next_; at.base < covered.end;) {
            Versions<std::size_t>& sizes = pieces.emplace_back(Versions<std::size_t>{1, 1, 1});
            for (const Side side : both_sides) {
                if (!hunks[side].empty() && hunks[side][0].before.end == at.base) hunks[side] = hunks[side].subspan(1);
                if (!hunks[side].empty() && hunks[side][0].before.first <= at.base && !hunks[side][0].is_in_place)
                    sizes[side] = 0;
            }
            if (merger_.take_whole(records_at(elements_, at, sizes)).role == Role::conflict) return {whole};
            for (const Side side : all_versions) at[side] += sizes[side];
        }
        return pieces;
    }

    /// Both sides may have changed values alike, while one also added some before or after them. An added object,
    /// though, may be the old one, edited.
    [[nodiscard]] std::vector<Versions<std::size_t>> split_off_addition(const Versions<std::size_t>& whole) const {
        const Versions<std::size_t> changed{whole.base, whole.base, whole.base};
        for (std::size_t index = next_.base; index < next_.base + whole.base; ++index) {
            if (!elements_.base->fields(index).empty()) return {whole};
        }
        if (whole.base == 0 || std::min(whole.ours, whole.theirs) != whole.base || whole.ours == whole.theirs)
            return {whole};
        const Versions<std::size_t> added = whole.map([&](std::size_t size) { return size - whole.base; });
        const auto is_alike = [&](const Versions<std::size_t>& first) {
            return merger_.take_whole(records_at(elements_, first, changed)).role == Role::alike;
        };
        if (is_alike(next_)) return {changed, added};
        if (is_alike({next_.base, next_.ours + added.ours, next_.theirs + added.theirs})) return {added, changed};
        return {whole};
    }

    void add_chunk(Lists& rest) {
        Range covered;
        const Lists hunks = take_chunk(rest, covered);
        keep_up_to(covered.first);
        for (const Versions<std::size_t>& sizes : split(hunks, covered)) add(sizes);
    }

    void add(const Versions<std::size_t>& sizes) {
        Piece& piece = pieces_.emplace_back(merger_.take_whole(records_at(elements_, next_, sizes)));
        if (piece.role == Role::conflict) report(piece);
        Chunk& chunk = chunks_.emplace_back(Chunk{pieces_.size() - 1, {}});
        for (const Side side : all_versions) {
            chunk.ranges[side] = {next_[side], next_[side] + sizes[side]};
            next_[side] += sizes[side];
        }
    }

    /// How many more of each element a side has in `now` than the base has in `old`.
    [[nodiscard]] std::unordered_map<std::uint64_t, std::ptrdiff_t> balance(Range old, Range now, Side side) const {
        std::unordered_map<std::uint64_t, std::ptrdiff_t> counts;
        for (; old.first < old.end; ++old.first)
            --counts[merger_.are_same.fingerprint(elements_.base->cells(old.first))];
        for (; now.first < now.end; ++now.first)
            ++counts[merger_.are_same.fingerprint(elements_[side]->cells(now.first))];
        return counts;
    }

    /// An element that a side put in or took out may be one that the other side put in or took out elsewhere. Two
    /// changes in place are no such thing.
    void report_doubles() {
        // For each side, the changes that would be suspect: an element's fingerprint, and whether it is added.
        Versions<std::map<std::pair<std::uint64_t, bool>, ConflictKind>> suspects;
        for (const auto& [index, ranges] : chunks_) {
            Piece& piece = pieces_[index];
            for (const Side side : both_sides) {
                if (ranges[side].size() == ranges.base.size()) continue;
                std::size_t differing = 0;
                for (const auto& [value, more] : balance(ranges.base, ranges[side], side)) {
                    differing += static_cast<std::size_t>(std::abs(more));
                    if (piece.role != Role::changed && more != 0)
                        suspects[side][{value, more < 0}] = ConflictKind::moved;
                    if (piece.role == Role::changed && more > 0)
                        suspects[other_than(side)][{value, true}] = ConflictKind::repeated;
                }
                // Among equal elements, the two may have added or removed different ones.
                if (piece.role == Role::alike && differing != ranges[side].size() + ranges.base.size())
                    report(piece, ConflictKind::changed);
            }
        }
        for (const auto& [index, ranges] : chunks_) {
            Piece& piece = pieces_[index];
            if (piece.role != Role::changed || suspects[piece.side].empty()) continue;
            for (const auto& [value, more] : balance(ranges.base, ranges[piece.side], piece.side)) {
                const auto suspect = suspects[piece.side].find({value, more > 0});
                if (more == 0 || suspect == suspects[piece.side].end()) continue;
                report(piece, suspect->second);
                break;
            }
        }
    }

    Merger& merger_;
    const Versions<const Elements*>& elements_;
    /// How far each version is merged.
    Versions<std::size_t> next_{};
    Pieces pieces_;
    std::vector<Chunk> chunks_;
};

} // namespace

Pieces merge_diff3(Merger& merger, const Versions<const Elements*>& elements) { return Diff3(merger, elements).run(); }

} // namespace cairn::edit
