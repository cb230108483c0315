#include "edit/subsequence.hpp"

#include <algorithm>

namespace cairn::edit {
namespace {

/// The greedy algorithm of E. W. Myers (1986). It gives up, and returns false, where the sequences differ too much.
bool add_shortest_edit(Fingerprints a, Fingerprints b, Pair offset, Pairs& pairs) {
    constexpr std::size_t most_edits = 1000;
    std::size_t budget = 100'000 + 50 * (a.size() + b.size());
    // rounds[d][k] is how far into `a` one gets with d edits, of which k are removals.
    std::vector<std::vector<std::size_t>> rounds;
    const auto removes = [&](std::size_t d, std::size_t k) {
        return k == d || (k != 0 && rounds[d - 1][k - 1] >= rounds[d - 1][k]);
    };
    const auto start = [&](std::size_t d, std::size_t k) {
        return d == 0 ? 0 : removes(d, k) ? rounds[d - 1][k - 1] + 1 : rounds[d - 1][k];
    };

    for (std::size_t d = 0; d <= most_edits; ++d) {
        rounds.emplace_back(d + 1);
        for (std::size_t k = 0; k <= d; ++k) {
            const std::size_t from = start(d, k);
            std::size_t x = from;
            while (x < a.size() && x + d - 2 * k < b.size() && a[x] == b[x + d - 2 * k]) ++x;
            rounds[d][k] = x;
            if (x - from >= budget) return false;
            budget -= x - from + 1;
            if (x < a.size() || x + d - 2 * k < b.size()) continue;

            for (++d; d-- > 0; k -= d != 0 && removes(d, k) ? 1U : 0U) {
                for (x = start(d, k); x < rounds[d][k]; ++x)
                    pairs.push_back({offset.first + x, offset.second + x + d - 2 * k});
            }
            return true;
        }
    }
    return false;
}

void add_common(Fingerprints a, Fingerprints b, Pair offset, bool may_split, Pairs& pairs) {
    for (; !a.empty() && !b.empty() && a.front() == b.front(); a = a.subspan(1), b = b.subspan(1))
        pairs.push_back({offset.first++, offset.second++});
    for (; !a.empty() && !b.empty() && a.back() == b.back(); a = a.first(a.size() - 1), b = b.first(b.size() - 1)) {
        pairs.push_back({offset.first + a.size() - 1, offset.second + b.size() - 1});
    }
    if (a.empty() || b.empty() || add_shortest_edit(a, b, offset, pairs) || !may_split) return;

    const Pairs anchors = longest_rising(unique_in_both(a, b));
    if (anchors.empty()) return;
    for (const Pair anchor : anchors) pairs.push_back({offset.first + anchor.first, offset.second + anchor.second});
    for_each_gap(anchors, {0, 0}, {a.size(), b.size()}, [&](Pair begin, Pair end) {
        add_common(a.subspan(begin.first, end.first - begin.first), b.subspan(begin.second, end.second - begin.second),
                   {offset.first + begin.first, offset.second + begin.second}, false, pairs);
    });
}

} // namespace

Pairs common_subsequence(Fingerprints first, Fingerprints second) {
    Pairs pairs;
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
    // tails[n] ends the best run of n + 1 pairs so far.
    std::vector<std::size_t> tails;
    std::vector<std::size_t> previous(pairs.size());
    for (std::size_t index = 0; index < pairs.size(); ++index) {
        const auto tail =
            std::ranges::lower_bound(tails, pairs[index].second, {}, [&](std::size_t at) { return pairs[at].second; });
        if (tail != tails.begin()) previous[index] = *(tail - 1);
        (tail == tails.end() ? tails.emplace_back() : *tail) = index;
    }
    Pairs run(tails.size());
    std::size_t index = tails.empty() ? 0 : tails.back();
    for (std::size_t length = run.size(); length-- > 0; index = previous[index]) run[length] = pairs[index];
    return run;
}

} // namespace cairn::edit
