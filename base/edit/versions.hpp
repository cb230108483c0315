#pragma once

#include <cairn/merge.hpp>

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

    T& operator[](Side side) { return side == Side::ours ? ours : side == Side::theirs ? theirs : base; }
    const T& operator[](Side side) const { return side == Side::ours ? ours : side == Side::theirs ? theirs : base; }

    template <class Make>
    auto map(Make make) const -> Versions<decltype(make(base))> {
        return {make(base), make(ours), make(theirs)};
    }
};

/// The reason for a conflict, such as "we moved it, and they removed it", where `side` did the first.
inline std::string clash(Side side, const std::string& own_deed, const std::string& other_deed) {
    const bool is_ours = side == Side::ours;
    return "we " + (is_ours ? own_deed : other_deed) + ", and they " + (is_ours ? other_deed : own_deed);
}

} // namespace cairn::edit
