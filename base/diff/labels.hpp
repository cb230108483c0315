#pragma once

#include "stream/columns/cells.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

namespace cairn::edit {

/// In a sequence. A stream has fewer than 2^32 records, and tables of positions are a merge's main use of memory.
using Position = std::uint32_t;
inline constexpr Position unmatched = std::numeric_limits<Position>::max();

/// What each element of a sequence is known by among its siblings. In all versions of the sequence, two elements have
/// the same label exactly if they have the same id and key.
class Labels {
public:
    static constexpr std::uint64_t none = 0;

    /// A different label for each number, spread as the table needs it.
    static constexpr std::uint64_t numbered(std::uint64_t number) { return stream::mix(0, number); }

    Labels() = default;
    explicit Labels(std::vector<std::uint64_t> labels);

    std::uint64_t operator[](std::size_t position) const { return labels_.empty() ? none : labels_[position]; }
    /// The first element that has it, or `unmatched`.
    [[nodiscard]] Position find(std::uint64_t label) const;
    /// Whether the element has a label, and no other has the same.
    [[nodiscard]] bool is_unique(std::size_t position) const {
        return (*this)[position] != none && (is_repeated_.empty() || !is_repeated_[position]);
    }
    /// Whether no element has a label.
    [[nodiscard]] bool empty() const {
        return std::ranges::all_of(labels_, [](std::uint64_t label) { return label == none; });
    }
    [[nodiscard]] bool has_repeats() const { return !is_repeated_.empty(); }

private:
    /// The slot that holds the label, or the free one where it belongs.
    [[nodiscard]] std::size_t slot_of(std::uint64_t label) const;

    std::vector<std::uint64_t> labels_;
    /// A hash table with linear probing. `std::unordered_map` takes five times the memory.
    std::vector<Position> slots_;
    std::vector<bool> is_repeated_;
};

} // namespace cairn::edit
