#include "diff/unlabelled.hpp"

#include "diff/likeness.hpp"

#include <algorithm>
#include <map>

namespace cairn::edit {
namespace {

constexpr double alike = 0.5;

class UnlabelledMatcher {
public:
    UnlabelledMatcher(const Selection& a, const Selection& b) : sides_{{{a}, {b}}} {}

    Pairs run() {
        pairs_ = common_subsequence(a().fingerprints, b().fingerprints);
        for (const Pair pair : pairs_) mark_taken(pair);
        if (pairs_.size() == std::min(a().size(), b().size())) return std::move(pairs_);
        const Pairs in_order = pairs_;
        take_moved();
        take_by_telling_fields();
        const std::size_t moves = pairs_.size() - in_order.size();
        for_each_gap(in_order, {0, 0}, {a().size(), b().size()},
                     [&](Pair begin, Pair end) { take_in_gap(begin, end); });
        if (!is_better_by_position(moves)) return std::move(pairs_);
        pairs_.resize(a().size());
        for (std::size_t index = 0; index < pairs_.size(); ++index) pairs_[index] = {index, index};
        return std::move(pairs_);
    }

private:
    struct Pool {
        Pool(const Selection& selection) : elements(selection.elements), positions(selection.positions) {
            fingerprints.reserve(size());
            for (const Position position : positions) fingerprints.push_back(elements.fingerprint(position));
        }

        [[nodiscard]] std::size_t size() const { return positions.size(); }
        [[nodiscard]] std::vector<std::size_t> free_between(std::size_t first, std::size_t end) const {
            std::vector<std::size_t> indices;
            for (std::size_t index = first; index < end; ++index) {
                if (!is_taken[index]) indices.push_back(index);
            }
            return indices;
        }

        const Elements& elements;
        const std::vector<Position>& positions;
        std::vector<std::uint64_t> fingerprints;
        std::vector<bool> is_taken = std::vector<bool>(positions.size());
    };

    [[nodiscard]] const Pool& a() const { return sides_[0]; }
    [[nodiscard]] const Pool& b() const { return sides_[1]; }

    void mark_taken(Pair pair) {
        sides_[0].is_taken[pair.first] = true;
        sides_[1].is_taken[pair.second] = true;
    }

    void take(Pair pair) {
        if (a().is_taken[pair.first] || b().is_taken[pair.second] || !could_be_one(pair)) return;
        mark_taken(pair);
        pairs_.push_back(pair);
    }

    [[nodiscard]] bool could_be_one(Pair pair) const {
        const Position first = a().positions[pair.first];
        const Position second = b().positions[pair.second];
        return a().elements.id(first) == b().elements.id(second) &&
               a().elements.labels[first] == b().elements.labels[second];
    }

    [[nodiscard]] bool is_equal(Pair pair) const {
        return a().fingerprints[pair.first] == b().fingerprints[pair.second];
    }

    [[nodiscard]] double likeness_of(Pair pair) const {
        return likeness(a().elements, a().positions[pair.first], b().elements, b().positions[pair.second]);
    }

    [[nodiscard]] std::size_t edits_in(Pair pair) const {
        if (is_equal(pair)) return 0;
        return edits_between(a().elements, a().positions[pair.first], b().elements, b().positions[pair.second]);
    }

    /// The elements that are still free, and that have a hash which no other free one on their side has.
    template <class Hashes>
    [[nodiscard]] Pairs sharing_a_hash(Hashes hashes_of) const {
        std::array<std::vector<std::uint64_t>, 2> hashes;
        std::array<std::vector<std::size_t>, 2> owners;
        for (const std::size_t side : {0U, 1U}) {
            for (const std::size_t index : sides_[side].free_between(0, sides_[side].size())) {
                hashes_of(sides_[side], index, hashes[side]);
                owners[side].resize(hashes[side].size(), index);
            }
        }
        Pairs pairs = unique_in_both(hashes[0], hashes[1]);
        for (Pair& pair : pairs) pair = {owners[0][pair.first], owners[1][pair.second]};
        return pairs;
    }

    void take_moved() {
        const auto whole = [](const Pool& side, std::size_t index, std::vector<std::uint64_t>& hashes) {
            hashes.push_back(side.fingerprints[index]);
        };
        for (const Pair pair : sharing_a_hash(whole)) take(pair);
    }

    /// A field whose value occurs once in each version tells which element is which.
    void take_by_telling_fields() {
        const auto each_field = [](const Pool& side, std::size_t index, std::vector<std::uint64_t>& hashes) {
            if (side.elements.cell(side.positions[index]).type() == Type::array) return;
            const Cells fields = side.elements.fields(side.positions[index]);
            for (std::size_t field = 0; field < fields.size(); ++field)
                hashes.push_back(fields.part(field, 1).fingerprint());
        };
        std::map<std::pair<std::size_t, std::size_t>, double> scores;
        for (const Pair pair : sharing_a_hash(each_field)) {
            if (!scores.contains({pair.first, pair.second})) scores[{pair.first, pair.second}] = likeness_of(pair);
        }
        // Among a few elements, any value may be unique by chance.
        constexpr std::size_t enough_to_trust = 16;
        take_best_first(scores, scores.size() >= enough_to_trust ? 0 : alike);
    }

    void take_best_first(const std::map<std::pair<std::size_t, std::size_t>, double>& scores, double lowest) {
        std::vector<std::pair<double, Pair>> ranked;
        for (const auto& [pair, score] : scores) {
            if (score >= lowest) ranked.emplace_back(score, Pair{pair.first, pair.second});
        }
        std::ranges::stable_sort(ranked, std::greater(), [](const auto& entry) { return entry.first; });
        for (const auto& [score, pair] : ranked) take(pair);
    }

    void take_in_gap(Pair begin, Pair end) {
        constexpr std::size_t most_compared = 32;
        std::vector<std::size_t> firsts = a().free_between(begin.first, end.first);
        std::vector<std::size_t> seconds = b().free_between(begin.second, end.second);
        if (firsts.size() != seconds.size() && std::max(firsts.size(), seconds.size()) <= most_compared) {
            std::map<std::pair<std::size_t, std::size_t>, double> scores;
            for (const std::size_t first : firsts) {
                for (const std::size_t second : seconds) scores[{first, second}] = likeness_of({first, second});
            }
            take_best_first(scores, alike);
            firsts = a().free_between(begin.first, end.first);
            seconds = b().free_between(begin.second, end.second);
        }
        for (std::size_t index = 0; index < std::min(firsts.size(), seconds.size()); ++index) {
            const Pair pair{firsts[index], seconds[index]};
            // Where some were added or removed, position alone doesn't show that two lists are one.
            const bool has_fields = !a().elements.fields(a().positions[pair.first]).empty();
            if (firsts.size() == seconds.size() || !has_fields || likeness_of(pair) >= alike) take(pair);
        }
    }

    /// A few edits can look like a shift by chance, so the plain reading wins unless the other takes fewer steps.
    [[nodiscard]] bool is_better_by_position(std::size_t moves) const {
        if (a().size() != b().size()) return false;
        std::size_t steps = moves + 2 * (a().size() - pairs_.size());
        for (const Pair pair : pairs_) steps += edits_in(pair);
        std::size_t plain_steps = 0;
        for (std::size_t index = 0; index < a().size() && plain_steps <= steps; ++index) {
            if (!is_equal({index, index}) && !could_be_one({index, index})) return false;
            plain_steps += edits_in({index, index});
        }
        return plain_steps <= steps;
    }

    std::array<Pool, 2> sides_;

    Pairs pairs_;
};

} // namespace

Pairs match_unlabelled(const Selection& before, const Selection& after) {
    if (before.positions.empty() || after.positions.empty()) return {};
    return UnlabelledMatcher(before, after).run();
}

} // namespace cairn::edit
