#include "diff/record_matching.hpp"

#include <cairn/detail/function_ref.hpp>

#include "diff/subsequence.hpp"
#include "schema/identity.hpp"
#include "stream/conversions.hpp"

#include <bit>

namespace cairn::matching {
namespace {

using edit::Pair;
using stream::Cell;
using stream::Cells;
using stream::mix;

/// As `Cell::fingerprint`, but a number counts the same in any type, as JSON has none.
std::uint64_t loose_fingerprint(const Cell& cell) {
    if (stream::is_number(cell.type())) {
        float rounded = 0;
        std::int64_t whole = 0;
        if (detail::read_scalar(cell.value(), whole)) return mix(1, static_cast<std::uint64_t>(whole));
        if (detail::read_scalar(cell.value(), rounded)) return mix(2, std::bit_cast<std::uint32_t>(rounded));
    }
    if (!cell.is_container()) return cell.fingerprint();
    const Cells children(cell);
    std::uint64_t hash = 0;
    for (std::size_t position = 0; position < children.size(); ++position)
        hash = mix(mix(hash, children.id(position)), loose_fingerprint(children[position]));
    return hash;
}

/// Empty for a record that has no field like an identity.
std::string identity_of(const Cell& record) {
    const std::vector<schema::Key> keys =
        record.type() == Type::list ? schema::identity_candidates(Cells(record)) : std::vector<schema::Key>();
    return keys.empty() ? "" : schema::identity_of(keys[0].in(record).value_or(Cell()));
}

/// The share of the old record's first few children that the new one has too.
double likeness(const Cell& old, const Cell& now) {
    static constexpr std::size_t most_compared = 64;
    const auto hashes_of = [](const Cells& children) {
        std::vector<std::uint64_t> hashes;
        for (std::size_t position = 0; position < std::min(children.size(), most_compared); ++position) {
            const Cell child = children[position];
            hashes.push_back(mix(child.is_container() ? 0 : loose_fingerprint(child), children.id(position)));
        }
        return hashes;
    };
    const std::vector<std::uint64_t> before = hashes_of(Cells(old));
    const std::vector<std::uint64_t> after = hashes_of(Cells(now));
    const auto shared =
        std::ranges::count_if(before, [&](std::uint64_t hash) { return std::ranges::count(after, hash) != 0; });
    return before.empty() ? 0 : static_cast<double>(shared) / static_cast<double>(before.size());
}

/// Each stage pairs off some of the records that the earlier ones left.
class Matcher {
public:
    Matcher(const Cells& old, const Cells& now, std::vector<std::size_t> known)
        : old_(old), now_(now), matches_(std::move(known)), is_taken_(old.size()) {
        for (const std::size_t match : matches_) {
            if (match != unmatched) is_taken_[match] = true;
        }
    }

    std::vector<std::size_t> run() {
        pair_unique([](const Cells& all, std::size_t position) { return std::string(all.id(position)); });
        // The cells of a grid stay where they are.
        const bool are_cells = old_.size() == now_.size() && old_.are_numbers() && now_.are_numbers();
        if (!are_cells) {
            pair_unique([](const Cells& all, std::size_t position) {
                const std::string identity = identity_of(all[position]);
                return identity.empty() ? identity : identity + std::string(all.id(position));
            });
            pair_equal();
        }
        pair_neighbours();
        return std::move(matches_);
    }

private:
    /// The records without a partner that a stage has a hash for.
    struct Rest {
        std::vector<std::size_t> positions{};
        std::vector<std::uint64_t> hashes{};
    };
    using HashOf = detail::FunctionRef<std::optional<std::uint64_t>(const Cells&, std::size_t)>;

    [[nodiscard]] std::pair<Rest, Rest> rests(HashOf hash_of) const {
        std::pair<Rest, Rest> both;
        if (std::ranges::count(matches_, unmatched) == 0 || std::ranges::count(is_taken_, false) == 0) return both;
        const auto add = [&](Rest& rest, const Cells& all, std::size_t position) {
            const std::optional<std::uint64_t> hash = hash_of(all, position);
            if (!hash) return;
            rest.positions.push_back(position);
            rest.hashes.push_back(*hash);
        };
        for (std::size_t position = 0; position < old_.size(); ++position) {
            if (!is_taken_[position]) add(both.first, old_, position);
        }
        for (std::size_t position = 0; position < now_.size(); ++position) {
            if (matches_[position] == unmatched) add(both.second, now_, position);
        }
        return both;
    }

    void pair(std::size_t old_position, std::size_t position) {
        if (is_taken_[old_position] || matches_[position] != unmatched) return;
        matches_[position] = old_position;
        is_taken_[old_position] = true;
    }

    void pair_all(const Rest& before, const Rest& after, const edit::Pairs& pairs) {
        for (const Pair indices : pairs) pair(before.positions[indices.first], after.positions[indices.second]);
    }

    /// By a name that each side has once. An empty one is none.
    void pair_unique(detail::FunctionRef<std::string(const Cells&, std::size_t)> name_of) {
        const auto [before, after] = rests([&](const Cells& all, std::size_t position) {
            const std::string name = name_of(all, position);
            return name.empty() ? std::nullopt : std::optional(mix(0, name));
        });
        pair_all(before, after, edit::unique_in_both(before.hashes, after.hashes));
    }

    void pair_equal() {
        const auto [before, after] = rests([](const Cells& all, std::size_t position) {
            return std::optional(mix(loose_fingerprint(all[position]), all.id(position)));
        });
        edit::Pairs in_place;
        for (std::size_t index = 0; before.hashes.size() == after.hashes.size() && index < after.hashes.size();
             ++index) {
            if (before.hashes[index] == after.hashes[index]) in_place.push_back({index, index});
        }
        const edit::Pairs in_order = edit::common_subsequence(before.hashes, after.hashes);
        pair_all(before, after, in_place.size() >= in_order.size() ? in_place : in_order);
        pair_all(before, after, edit::unique_in_both(before.hashes, after.hashes));
    }

    /// What is left follows the same record on both sides, and so was changed or renamed there.
    void pair_neighbours() {
        std::size_t old_start = 0;
        for (std::size_t start = 0; start < now_.size();) {
            if (matches_[start] != unmatched) {
                old_start = matches_[start] + 1;
                ++start;
                continue;
            }
            Pair end{old_start, start};
            while (end.first < old_.size() && !is_taken_[end.first]) ++end.first;
            while (end.second < now_.size() && matches_[end.second] == unmatched) ++end.second;
            pair_stretches({old_start, start}, end);
            start = end.second;
        }
    }

    /// Where one side has more records, it passes over those that are least alike.
    void pair_stretches(Pair next, Pair end) {
        constexpr std::size_t most_passed = 16;
        for (; next.first < end.first && next.second < end.second; next = {next.first + 1, next.second + 1}) {
            const std::size_t old_count = end.first - next.first;
            const std::size_t new_count = end.second - next.second;
            const std::size_t spare =
                std::min(std::max(old_count, new_count) - std::min(old_count, new_count), most_passed);
            Pair best = next;
            for (std::size_t passed = 1; passed <= spare; ++passed) {
                const Pair later = old_count > new_count ? Pair{next.first + passed, next.second}
                                                         : Pair{next.first, next.second + passed};
                if (score(later) > score(best)) best = later;
            }
            next = best;
            if (score(next) >= 0) pair(next.first, next.second);
        }
    }

    /// Below 0 for records that are two different things.
    [[nodiscard]] double score(Pair both) const {
        const Cell before = old_[both.first];
        const Cell after = now_[both.second];
        if (!before.is_container() && old_.id(both.first) == now_.id(both.second)) return 0;
        if (!before.is_container()) return loose_fingerprint(before) == loose_fingerprint(after) ? 1 : -1;
        const double shared = likeness(before, after);
        const bool has_its_name =
            old_.id(both.first) == now_.id(both.second) && identity_of(before) == identity_of(after);
        return has_its_name || shared >= 0.5 ? shared : -1;
    }

    const Cells& old_;
    const Cells& now_;
    std::vector<std::size_t> matches_;
    std::vector<bool> is_taken_;
};

} // namespace

std::vector<std::size_t> match_records(const Cells& old, const Cells& now, std::vector<std::size_t> known) {
    return Matcher(old, now, std::move(known)).run();
}

} // namespace cairn::matching
