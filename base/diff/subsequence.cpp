#include "diff/subsequence.hpp"

#include <algorithm>

namespace cairn::edit {
namespace {

/// The greedy algorithm of E. W. Myers (1986). A state is a number of edits, and how many of those are removals.
class ShortestEdit {
public:
    ShortestEdit(Pair sizes, const CommonLength& common_length) : sizes_(sizes), common_length_(common_length) {}

    std::optional<std::vector<CommonRun>> find() {
        constexpr std::size_t most_edits = 1000;
        std::uint64_t budget = 100'000 + 50 * (std::uint64_t{sizes_.first} + sizes_.second);
        for (std::size_t edits = 0; edits <= most_edits; ++edits) {
            reached_.emplace_back(edits + 1);
            for (std::size_t removals = 0; removals <= edits; ++removals) {
                const Pair from = start(edits, removals);
                const bool is_inside = from.first < sizes_.first && from.second < sizes_.second;
                const std::size_t length = is_inside ? common_length_(from) : 0;
                reached_[edits][removals] = from.first + length;
                if (length >= budget) return std::nullopt;
                budget -= length + 1;
                if (from.first + length >= sizes_.first && from.second + length >= sizes_.second)
                    return trace_back(edits, removals);
            }
        }
        return std::nullopt;
    }

private:
    [[nodiscard]] bool ends_with_removal(std::size_t edits, std::size_t removals) const {
        if (removals == 0) return false;
        return removals == edits || reached_[edits - 1][removals - 1] >= reached_[edits - 1][removals];
    }

    /// The position right after the state's last edit.
    [[nodiscard]] Pair start(std::size_t edits, std::size_t removals) const {
        if (edits == 0) return {0, 0};
        const std::size_t first =
            ends_with_removal(edits, removals) ? reached_[edits - 1][removals - 1] + 1 : reached_[edits - 1][removals];
        return {first, first + edits - 2 * removals};
    }

    [[nodiscard]] std::vector<CommonRun> trace_back(std::size_t last_edits, std::size_t removals) const {
        std::vector<CommonRun> runs;
        for (std::size_t undone = 0; undone <= last_edits; ++undone) {
            const std::size_t edits = last_edits - undone;
            const Pair from = start(edits, removals);
            if (const std::size_t count = reached_[edits][removals] - from.first; count != 0)
                runs.push_back({from, count});
            if (ends_with_removal(edits, removals)) --removals;
        }
        std::ranges::reverse(runs);
        return runs;
    }

    Pair sizes_;
    const CommonLength& common_length_;
    /// For each state, how far into the first sequence it gets.
    std::vector<std::vector<std::size_t>> reached_;
};

bool add_shortest_edit(Fingerprints a, Fingerprints b, Pair offset, Pairs& pairs) {
    const std::optional<std::vector<CommonRun>> runs = common_runs({a.size(), b.size()}, [&](Pair from) {
        const Fingerprints rest = a.subspan(from.first);
        return static_cast<std::size_t>(std::ranges::mismatch(rest, b.subspan(from.second)).in1 - rest.begin());
    });
    if (!runs) return false;
    for (const auto& [start, count] : *runs) {
        for (std::size_t index = 0; index < count; ++index)
            pairs.push_back({offset.first + start.first + index, offset.second + start.second + index});
    }
    return true;
}

void add_common(Fingerprints a, Fingerprints b, Pair offset, bool may_split, Pairs& pairs) {
    while (!a.empty() && !b.empty() && a.front() == b.front()) {
        pairs.push_back(offset);
        offset = {offset.first + 1, offset.second + 1};
        a = a.subspan(1);
        b = b.subspan(1);
    }
    while (!a.empty() && !b.empty() && a.back() == b.back()) {
        a = a.first(a.size() - 1);
        b = b.first(b.size() - 1);
        pairs.push_back({offset.first + a.size(), offset.second + b.size()});
    }
    if (a.empty() || b.empty()) return;
    const bool is_done = add_shortest_edit(a, b, offset, pairs);
    if (is_done || !may_split) return;

    // As in a patience diff, the items that occur once in each cut the sequences into smaller ones.
    const Pairs anchors = longest_rising(unique_in_both(a, b));
    if (anchors.empty()) return;
    for (const Pair anchor : anchors) pairs.push_back({offset.first + anchor.first, offset.second + anchor.second});
    for_each_gap(anchors, {0, 0}, {a.size(), b.size()}, [&](Pair begin, Pair end) {
        add_common(a.subspan(begin.first, end.first - begin.first), b.subspan(begin.second, end.second - begin.second),
                   {offset.first + begin.first, offset.second + begin.second}, false, pairs);
    });
}

} // namespace

std::optional<std::vector<CommonRun>> common_runs(Pair sizes, const CommonLength& common_length) {
    return ShortestEdit(sizes, common_length).find();
}

Pairs common_subsequence(Fingerprints first, Fingerprints second) {
    Pairs pairs;
    pairs.reserve(std::min(first.size(), second.size()));
    add_common(first, second, {0, 0}, true, pairs);
    std::ranges::sort(pairs, {}, &Pair::first);
    return pairs;
}

Pairs unique_in_both(Fingerprints first, Fingerprints second) {
    // Positions in the second count on from the end of the first.
    std::vector<std::pair<std::uint64_t, std::size_t>> all;
    all.reserve(first.size() + second.size());
    for (const Fingerprints side : {first, second}) {
        for (const std::uint64_t fingerprint : side) all.emplace_back(fingerprint, all.size());
    }
    std::ranges::sort(all);
    Pairs pairs;
    for (std::size_t begin = 0, end = 0; begin < all.size(); begin = end) {
        while (end < all.size() && all[end].first == all[begin].first) ++end;
        if (end - begin == 2 && all[begin].second < first.size() && all[begin + 1].second >= first.size()) {
            pairs.push_back({all[begin].second, all[begin + 1].second - first.size()});
        }
    }
    std::ranges::sort(pairs, {}, &Pair::first);
    return pairs;
}

Pairs longest_rising(const Pairs& pairs) {
    // The longest increasing subsequence, by patience sorting. tails[n] ends the best run of n + 1 pairs so far.
    std::vector<std::size_t> tails;
    std::vector<std::size_t> previous(pairs.size());
    for (std::size_t index = 0; index < pairs.size(); ++index) {
        const auto tail =
            std::ranges::lower_bound(tails, pairs[index].second, {}, [&](std::size_t at) { return pairs[at].second; });
        if (tail != tails.begin()) previous[index] = *(tail - 1);
        if (tail == tails.end()) {
            tails.push_back(index);
        } else {
            *tail = index;
        }
    }
    Pairs run(tails.size());
    std::size_t index = tails.empty() ? 0 : tails.back();
    for (std::size_t length = run.size(); length > 0; --length) {
        run[length - 1] = pairs[index];
        index = previous[index];
    }
    return run;
}

} // namespace cairn::edit
