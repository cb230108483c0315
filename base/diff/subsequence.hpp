#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

// What two sequences have in common.
namespace cairn::edit {

using Fingerprints = std::span<const std::uint64_t>;

/// A position in each of two sequences.
struct Pair {
    std::size_t first;
    std::size_t second;
};
using Pairs = std::vector<Pair>;

/// Equal items that follow one another in both sequences.
struct CommonRun {
    Pair start;
    std::size_t count;
};

/// How many items are equal from this position in each sequence on.
using CommonLength = std::function<std::size_t(Pair)>;

/// The runs that the shortest edit keeps, in order. Nothing if the sequences differ too much to find that quickly.
std::optional<std::vector<CommonRun>> common_runs(Pair sizes, const CommonLength& common_length);

/// Equal items, rising in both sequences. As many as possible, unless finding those would take too long.
Pairs common_subsequence(Fingerprints first, Fingerprints second);

/// The items that occur exactly once in each, by their place in the first.
Pairs unique_in_both(Fingerprints first, Fingerprints second);

/// The longest subsequence of `pairs` that rises in `second`. They must already rise in `first`.
Pairs longest_rising(const Pairs& pairs);

/// Calls `visit(begin, end)` for each stretch before, between and after `pairs` that has items on both sides.
template <class Visit>
void for_each_gap(const Pairs& pairs, Pair begin, Pair end, Visit visit) {
    for (std::size_t index = 0; index <= pairs.size(); ++index) {
        const Pair stop = index < pairs.size() ? pairs[index] : end;
        if (begin.first < stop.first && begin.second < stop.second) visit(begin, stop);
        begin = {stop.first + 1, stop.second + 1};
    }
}

} // namespace cairn::edit
