#pragma once

#include <cairn/merge.hpp>

#include <utility>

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

    template <class Make>
    auto map(Make make) const -> Versions<decltype(make(base))> {
        return {make(base), make(ours), make(theirs)};
    }
};

/// The reason for a conflict, such as "we moved it, and they removed it", where `side` did `own_action`.
inline std::string clash(Side side, const std::string& own_action, const std::string& other_action) {
    const bool is_ours = side == Side::ours;
    return "we " + (is_ours ? own_action : other_action) + ", and they " + (is_ours ? other_action : own_action);
}

} // namespace cairn::edit
