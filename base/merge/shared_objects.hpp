#pragma once

#include <cairn/detail/buffer.hpp>

#include "merge/merger.hpp"

// A pointer is a position in `$shared`, and each save numbers the objects afresh. So a merge first gives each object
// one number in all three versions, and numbers the result again at the end.
namespace cairn::edit {

/// The number in a `$ref`. Nothing for any other value.
std::optional<std::uint32_t> pointer_in(const Cell& cell);
/// For a list with a `$shared` that can't be numbered afresh: whether a side has added, removed or moved an object.
bool has_renumbered_indices(const Records& children, const Merger& merger);

class SharedObjects {
public:
    /// Whether some version has shared objects, and all pointers are sound references to them.
    static bool can_merge(const Versions<View>& streams);

    SharedObjects(const Versions<View>& streams, const Versions<Cursor>& rules, Equality equality);

    /// The version with the common numbers in its references.
    [[nodiscard]] View stream(Side side) const;
    /// By number, whether each object has an identity.
    [[nodiscard]] const std::vector<bool>& identified() const { return identified_; }

    /// `files` are the root's records in each `stream`. The result's first part has all but `$shared`.
    Piece merge(Merger& merger, const Records& files);
    /// Keeps the removed objects that are still pointed to, and has each conflict keep its object's place.
    void keep_needed(Piece& root, Side winner);
    /// Puts the final numbers into the stream that `root` gave after `keep_needed`.
    void renumber(std::span<std::byte> stream) const;

private:
    Versions<detail::Buffer> streams_;
    /// For each number, the object's position in each version.
    std::vector<Versions<Position>> positions_;
    std::vector<bool> identified_;
    /// The numbers of the pieces in the merged `$shared`.
    std::vector<Position> order_;
    std::vector<Position> final_numbers_;
};

} // namespace cairn::edit
