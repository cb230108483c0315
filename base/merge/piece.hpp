#pragma once

#include <cairn/merge.hpp>

#include "document/record_ref.hpp"

#include <utility>

// A merge's result before it is written: a tree of pieces, which reaches down only to where the sides differ.
namespace cairn::edit {

using Side = MergeOptions::Side;

inline constexpr std::array all_versions{Side::base, Side::ours, Side::theirs};
inline constexpr std::array both_sides{Side::ours, Side::theirs};

constexpr Side other_than(Side side) { return side == Side::ours ? Side::theirs : Side::ours; }

/// One thing for each version in a merge. `Side::neither` is none of them, and must not be asked for.
template <class T>
struct Versions {
    T base;
    T ours;
    T theirs;

    const T& operator[](Side side) const {
        if (side == Side::ours) return ours;
        return side == Side::theirs ? theirs : base;
    }
    T& operator[](Side side) { return const_cast<T&>(std::as_const(*this)[side]); }

    [[nodiscard]] std::array<T, 3> all() const { return {base, ours, theirs}; }
    template <class Make>
    auto map(Make make) const -> Versions<decltype(make(base))> {
        return {make(base), make(ours), make(theirs)};
    }
};

/// What each version has at one place. A version that lacks it has an empty stretch.
using Records = Versions<Stretch>;

/// The first of the base, ours and theirs that has any.
inline Side first_holder(const Records& records) {
    if (records.base.count != 0) return Side::base;
    return records.ours.count != 0 ? Side::ours : Side::theirs;
}

struct Piece {
    enum class Role : std::uint8_t {
        kept,     ///< Neither side changed the data.
        edited,   ///< It has the values of `side`. No object came or went.
        changed,  ///< Only `side` added, removed or replaced the records.
        alike,    ///< Both sides did so, in the same way.
        conflict, ///< The winner decides.
        opened,   ///< One list or array, with the id that `side` gives it. The parts are its children.
        split,    ///< The parts stand in its place.
        rows,     ///< The same for rows of a grid, which go between markers as a whole.
    };

    Records records;
    Role role = Role::kept;
    Side side = Side::ours;
    std::vector<Piece> parts{};
    /// Those that are reported here. With parts, they cover the whole piece.
    std::vector<BlockConflict> conflicts{};
    /// Whether `side` moved the object away from here, and it is merged at its new place.
    bool was_followed = false;
};

using Pieces = std::vector<Piece>;
using Role = Piece::Role;

/// Visits a piece and all below it, each before its parts.
template <class AnyPiece, class Visit>
void for_each_piece(AnyPiece& piece, const Visit& visit) {
    visit(piece);
    for (auto& part : piece.parts) for_each_piece(part, visit);
}

} // namespace cairn::edit
