#include "merge/hunks.hpp"
#include "merge/merger.hpp"

#include <algorithm>
#include <unordered_map>

// Elements without an identity. Hunks that overlap make a *chunk*, and each chunk is taken from one side or conflicts.
namespace cairn::edit {
namespace {

class Diff3 {
public:
    Diff3(Merger& merger, const Versions<const Elements*>& elements) : merger_(merger), elements_(elements) {}

    Pieces run() {
        const auto find = [&](Side side, Moved moved) {
            return find_hunks(*elements_.base, *elements_[side], merger_.are_same, merger_.limits, moved);
        };
        Versions<Hunks> found{{}, find(Side::ours, Moved::apart), find(Side::theirs, Moved::apart)};
        // Moves that cross could undo one another. Numbers that only change places are values that were overwritten.
        const auto is_in_place = [&](Side side) { return std::ranges::all_of(found[side].all, &Hunk::is_in_place); };
        const bool are_overwritten = std::ranges::all_of(both_sides, is_in_place) && all_of(Side::base).are_numbers();
        if (found.ours.has_moves && found.theirs.has_moves && !are_overwritten)
            found = {{}, find(Side::ours, Moved::with_passed), find(Side::theirs, Moved::with_passed)};
        Versions<std::span<const Hunk>> rest{{}, found.ours.all, found.theirs.all};
        while (!rest.ours.empty() || !rest.theirs.empty()) add_chunk(rest);
        keep_up_to(elements_.base->size());

        if (!found.ours.all.empty() && !found.theirs.all.empty() &&
            !merger_.are_same(all_of(Side::ours), all_of(Side::theirs)))
            report_doubles();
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
        if (!is_by_element || (is_one_sided ? old.are_numbers() : is_disputed(old))) return {whole};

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

    /// How many more of each element a side has in the chunk than the base has.
    [[nodiscard]] std::unordered_map<std::uint64_t, std::ptrdiff_t> balance(const Chunk& chunk, Side side) const {
        std::unordered_map<std::uint64_t, std::ptrdiff_t> counts;
        for (const Side version : {side, Side::base}) {
            for (std::size_t index = chunk.ranges[version].first; index < chunk.ranges[version].end; ++index)
                counts[merger_.are_same.fingerprint(elements_[version]->cells(index))] += version == side ? 1 : -1;
        }
        return counts;
    }

    /// An element that a side put in may be one that it took out where the other side had a say too, or one that the
    /// other side put in elsewhere. Two changes in place are neither.
    void report_doubles() {
        Versions<std::unordered_map<std::uint64_t, ConflictKind>> suspects;
        for (const Chunk& chunk : chunks_) {
            Piece& piece = pieces_[chunk.piece];
            for (const Side side : both_sides) {
                const std::size_t size = chunk.ranges[side].size();
                if (size == chunk.ranges.base.size() || (piece.role == Role::changed && piece.side != side)) continue;
                std::size_t differing = 0;
                for (const auto& [value, more] : balance(chunk, side)) {
                    differing += static_cast<std::size_t>(std::abs(more));
                    if (piece.role != Role::changed && more < 0) suspects[side][value] = ConflictKind::moved;
                    if (piece.role == Role::changed && more > 0)
                        suspects[other_than(side)].emplace(value, ConflictKind::repeated);
                }
                // Among equal elements, the two may have added or removed different ones.
                if (piece.role == Role::alike && differing != size + chunk.ranges.base.size())
                    report(piece, ConflictKind::changed);
            }
        }
        for (const Chunk& chunk : chunks_) {
            Piece& piece = pieces_[chunk.piece];
            if (piece.role != Role::changed || suspects[piece.side].empty()) continue;
            for (const auto& [value, more] : balance(chunk, piece.side)) {
                const auto suspect = suspects[piece.side].find(value);
                if (more <= 0 || suspect == suspects[piece.side].end()) continue;
                report(piece, suspect->second,
                       suspect->second == ConflictKind::repeated ? "it, at different places" : "");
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
