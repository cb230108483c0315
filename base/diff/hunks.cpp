#include "diff/hunks.hpp"

#include "diff/subsequence.hpp"

#include <algorithm>
#include <unordered_set>

namespace cairn::edit {
namespace {

/// As a patience diff: the elements that occur once in each version cut the sequences into gaps.
class HunkFinder {
public:
    HunkFinder(const Elements& before, const Elements& after, Equality equality)
        : before_(before), after_(after), are_same_(equality) {}

    std::vector<Hunk> run(const Limits& limits) {
        constexpr std::uint64_t bytes_for_an_element = 64;
        const std::optional<Hunk> whole = narrow({{0, before_.size()}, {0, after_.size()}});
        if (!whole) return std::move(found_);
        const auto [old, now, is_in_place] = *whole;
        if ((old.size() + now.size()) * bytes_for_an_element > limits.memory_bytes) return {*whole};
        Pairs anchors = longest_rising(unique_in_both(fingerprints(before_, old), fingerprints(after_, now)));
        std::erase_if(anchors, [&](Pair pair) { return !are_same(old.first + pair.first, now.first + pair.second); });
        anchors.push_back({old.size(), now.size()});
        Pair done{old.first, now.first};
        for (const Pair anchor : anchors) {
            const Pair end{old.first + anchor.first, now.first + anchor.second};
            if (const std::optional<Hunk> gap = narrow({{done.first, end.first}, {done.second, end.second}}))
                found_.push_back(*gap);
            done = {end.first + 1, end.second + 1};
        }
        return std::move(found_);
    }

private:
    [[nodiscard]] bool are_same(std::size_t old, std::size_t now) const {
        return are_same_(before_.cells(old), after_.cells(now));
    }
    [[nodiscard]] std::uint64_t fingerprint(const Elements& elements, std::size_t index) const {
        return are_same_.fingerprint(elements.cells(index));
    }

    [[nodiscard]] std::vector<std::uint64_t> fingerprints(const Elements& elements, Range range) const {
        std::vector<std::uint64_t> all(range.size());
        for (std::size_t index = 0; index < all.size(); ++index)
            all[index] = fingerprint(elements, range.first + index);
        return all;
    }

    [[nodiscard]] std::size_t common_length(Pair from, std::size_t most) const {
        std::size_t same = 0;
        while (true) {
            same += before_.common_length(from.first + same, after_, from.second + same, most - same);
            if (same == most || !are_same(from.first + same, from.second + same)) return same;
            ++same;
        }
    }

    /// Returns the part of a gap that differs, unless there is none or it was found to be changes in place.
    std::optional<Hunk> narrow(const Hunk& gap) {
        if (gap.before.size() == gap.after.size() && add_changes_in_place(gap)) return std::nullopt;
        Hunk hunk = gap;
        auto& [old, now, is_in_place] = hunk;
        const std::size_t start = common_length({old.first, now.first}, std::min(old.size(), now.size()));
        old.first += start;
        now.first += start;
        for (; old.size() != 0 && now.size() != 0 && are_same(old.end - 1, now.end - 1); --now.end) --old.end;

        // A neighbour that is equal to one inside, or to its own next one, may have been shifted too.
        std::unordered_set<std::uint64_t> inside;
        for (std::size_t index = old.first; index < old.end; ++index) inside.insert(fingerprint(before_, index));
        for (std::size_t index = now.first; index < now.end; ++index) inside.insert(fingerprint(after_, index));
        const auto may_have_shifted = [&](std::size_t index, std::size_t next) {
            const std::uint64_t own = fingerprint(before_, index);
            if (next < before_.size() && own == fingerprint(before_, next)) inside.insert(own);
            return inside.contains(own);
        };
        for (; old.first != gap.before.first && may_have_shifted(old.first - 1, old.first - 2); --now.first)
            --old.first;
        for (; old.end != gap.before.end && may_have_shifted(old.end, old.end + 1); ++now.end) ++old.end;
        return hunk;
    }

    /// For a gap of one size in both. It adds nothing, and says false, if a shift would explain it with fewer edits.
    bool add_changes_in_place(const Hunk& gap) {
        const std::size_t size = gap.before.size();
        const auto at = [&](std::size_t offset) { return Pair{gap.before.first + offset, gap.after.first + offset}; };
        std::vector<Hunk> changes;
        std::unordered_set<std::uint64_t> overwritten;
        std::size_t count = 0;
        for (std::size_t offset = common_length(at(0), size); offset < size;
             offset += 1 + common_length(at(offset + 1), size - offset - 1)) {
            const auto [old, now] = at(offset);
            if (changes.empty() || changes.back().before.end != old) changes.push_back({{old, old}, {now, now}, true});
            ++changes.back().before.end;
            ++changes.back().after.end;
            overwritten.insert(fingerprint(before_, old));
            ++count;
        }
        // Only a value that left one place and came to another can have shifted.
        const bool may_have_shifted = std::ranges::any_of(changes, [&](const Hunk& change) {
            return std::ranges::any_of(fingerprints(after_, change.after),
                                       [&](std::uint64_t value) { return overwritten.contains(value); });
        });
        if (may_have_shifted && most_in_common(gap) != size - count) return false;
        found_.insert(found_.end(), changes.begin(), changes.end());
        return true;
    }

    /// The length of a longest common subsequence. Nothing if that would take long to find.
    [[nodiscard]] std::optional<std::size_t> most_in_common(const Hunk& gap) const {
        const std::size_t size = gap.before.size();
        const std::optional<std::vector<CommonRun>> runs = common_runs({size, size}, [&](Pair from) {
            return common_length({gap.before.first + from.first, gap.after.first + from.second},
                                 size - std::max(from.first, from.second));
        });
        if (!runs) return std::nullopt;
        std::size_t common = 0;
        for (const CommonRun& run : *runs) common += run.count;
        return common;
    }

    const Elements& before_;
    const Elements& after_;
    Equality are_same_;

    std::vector<Hunk> found_;
};

} // namespace

std::vector<Hunk> find_hunks(const Elements& before, const Elements& after, Equality equality, const Limits& limits) {
    return HunkFinder(before, after, equality).run(limits);
}

} // namespace cairn::edit
