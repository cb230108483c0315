#pragma once

#include "diff/address.hpp"
#include "merge/versions.hpp"

#include <deque>
#include <set>

// Objects that one side moved to another parent. A merge first sees them as removed, and is then run again with the
// places marked where they arrived.
namespace cairn::edit {

/// A record that one side lacks in its old parent, and that the other changed there or lacks too.
using Departure = Versions<std::optional<RecordRef>>;

struct Move {
    /// Where each version has the object.
    Departure places;
    /// The side that left it in its old parent. If there is one, the move is followed. Otherwise it is a conflict.
    Side stayed = Side::neither;
    /// Whether the merge has come to where it arrived.
    bool was_reached = false;
    bool is_given_up = false;

    [[nodiscard]] bool was_left_behind(const RecordRef& item) const {
        return stayed != Side::neither && &item.notes() == &places[stayed]->notes();
    }
};

/// The move that the record is part of, or null.
Move* move_of(const RecordRef& item);

class Moves {
public:
    /// It marks moves in `notes`, which are those of `roots`.
    Moves(const Versions<RecordRef>& roots, const Versions<Notes*>& notes) : roots_(roots), notes_(notes) {}

    /// Call it after each run of the merge. It says whether there must be another.
    bool update(const std::vector<Departure>& departures);
    /// Whether the last run passed over a move that is a conflict.
    [[nodiscard]] bool has_unreported_conflict() const;

private:
    class Search;

    bool give_up_unreached_moves();
    void examine(const Departure& departure, Search& search);
    void mark(Side side, const RecordRef& item, Move& move);

    const Versions<RecordRef>& roots_;
    Versions<Notes*> notes_;
    std::deque<Move> moves_;
    /// By their paths in the base.
    std::set<std::string> examined_;
};

/// `keys` are the key records, in the base, of groups that both sides took out of their list. Returns the first that a
/// side has in another list, unless both have it in the same one. A group has no record of its own to mark as moved.
std::optional<RecordRef> find_disputed_group(std::span<const RecordRef> keys, const Versions<RecordRef>& roots);

} // namespace cairn::edit
