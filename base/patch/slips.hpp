#pragma once

#include "patch/siblings.hpp"

// Evidence that a patch means another record than the one that it names. It is only ever used to refuse.
namespace cairn::edit {

/// Finds the typed ids that are a slip away from another id. It borrows them.
///
/// A slip is another letter case, or else one byte that is added, dropped or replaced in an id of four or more, or two
/// that are swapped in an id of three or more. Ids in a series, such as `wave2` and `min_y`, are no slips of their
/// neighbours.
class SlipFinder {
public:
    explicit SlipFinder(std::vector<std::string_view> typed);

    /// The positions of those that are a slip away from `id`. It takes no time for each of the others.
    [[nodiscard]] std::set<std::size_t> slips_of(std::string_view id) const;

private:
    std::vector<std::string_view> typed_;
    /// By the hash of each, and of each with one byte dropped. Two that are a slip apart share one of these.
    std::unordered_multimap<std::uint64_t, std::size_t> positions_;
};

/// The fields that identify a sequence's elements as well as a key that was only inferred does. It borrows the
/// sequence, whose elements must stay in their places.
class RivalKeys {
public:
    struct Disagreement {
        std::string field;
        /// The element that has the record's value in that field, if one has.
        std::optional<std::size_t> other;
    };

    explicit RivalKeys(const Node& sequence) : sequence_(sequence) {}

    /// A rival key in which a patch's record differs from the element at `position`, which has the same `key`.
    std::optional<Disagreement> find(const Node& record, std::size_t position, const Key& key);

private:
    using Positions = std::unordered_map<std::string, std::size_t>;

    /// By their values in the field. Empty if any value repeats.
    const Positions& positions_by(const std::string& field);

    const Node& sequence_;
    std::map<std::string, Positions> positions_;
};

} // namespace cairn::edit
