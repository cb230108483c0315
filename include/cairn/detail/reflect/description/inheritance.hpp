#pragma once

#include <cairn/detail/reflect/description/member_count.hpp>

namespace cairn {
template <class T>
struct Tag;
}

// Joins the description of a base to that of its subclass. A virtual base that two bases share counts once.
namespace cairn::detail {

struct NoHook {};

template <class First, class Second>
struct TwoHooks {
    First first;
    Second second;
};

/// The hooks that came with the description of `Base`.
template <class Base, class Hook>
struct BaseHook {
    Hook hook;
};

template <class First, class Second>
constexpr auto in_turn(First first, Second second) {
    if constexpr (std::is_same_v<First, NoHook>) {
        return second;
    } else if constexpr (std::is_same_v<Second, NoHook>) {
        return first;
    } else {
        return TwoHooks<First, Second>{first, second};
    }
}

template <class Base, class Hook>
constexpr auto hook_of_base(Hook hook) {
    if constexpr (std::is_same_v<Hook, NoHook>) {
        return hook;
    } else {
        return BaseHook<Base, Hook>{hook};
    }
}

/// Whether some `Cells` have an item of this type.
template <class Item, class All>
inline constexpr bool is_among = false;
template <class Item, class Indices, class... Each>
inline constexpr bool is_among<Item, Cells<Indices, Each...>> = (std::is_same_v<Item, Each> || ...);

/// Leaves out the hooks of the `SavedBase`s among `Bases`.
template <class Bases, class Hook>
constexpr Hook without_hooks_of(Hook hook) {
    return hook;
}
template <class Bases, class First, class Second>
constexpr auto without_hooks_of(TwoHooks<First, Second> hooks) {
    return in_turn(without_hooks_of<Bases>(hooks.first), without_hooks_of<Bases>(hooks.second));
}
template <class Bases, class Base, class Hook>
constexpr auto without_hooks_of(BaseHook<Base, Hook> base) {
    if constexpr (is_among<SavedBase<Base>, Bases>) {
        return NoHook();
    } else {
        return hook_of_base<Base>(without_hooks_of<Bases>(base.hook));
    }
}

template <std::size_t Index, class Item>
constexpr Item item_at(const Cell<Index, Item>& cell) {
    return cell.item;
}

/// It isn't local to `selected`, where MSVC would take it for a capture, and refuse it in a template argument.
template <bool... Keep>
inline constexpr auto kept_positions = [] {
    constexpr std::array<bool, sizeof...(Keep)> keep{Keep...};
    std::array<std::size_t, sizeof...(Keep)> found{};
    for (std::size_t position = 0, count = 0; position < keep.size(); ++position) {
        if (keep[position]) found[count++] = position;
    }
    return found;
}();

/// The items for which `Keep` is true.
template <bool... Keep, class All>
constexpr auto selected([[maybe_unused]] const All& all) {
    return [&]<std::size_t... Kept>(std::index_sequence<Kept...>) {
        [[maybe_unused]] constexpr auto& positions = kept_positions<Keep...>;
        return CellsOf<decltype(item_at<positions[Kept]>(all))...>{{item_at<positions[Kept]>(all)}...};
    }(std::make_index_sequence<(std::size_t{0} + ... + std::size_t{Keep})>());
}

template <auto Keep, class All, std::size_t... Index>
constexpr auto selected_by(const All& all, std::index_sequence<Index...> /*indices*/) {
    return selected<Keep[Index]...>(all);
}

/// `Base`, and then the bases that it saves.
template <class Base, class Indices, class... Declared>
constexpr auto with_saved_bases(const Cells<Indices, Declared...>& declared) {
    return joined(CellsOf<SavedBase<Base>>{}, selected<is_a<Declared, SavedBase>...>(declared));
}

template <class Others, class Indices, class... Declared>
constexpr auto without(const Cells<Indices, Declared...>& declared) {
    return selected<!is_among<Declared, Others>...>(declared);
}

template <class Base>
constexpr bool has_field(SavedBase<Base> /*base*/, [[maybe_unused]] std::string_view id) {
    return with_items(cairn_describe(Tag<Base>{}).cells,
                      [&](const auto&... field) { return ((field.info.ids.current == id) || ...); });
}

/// The fields of `Base`, but for those of its `bases` that the subclass has declared `Earlier`.
template <class Base, class Earlier, class Indices, class... Bases>
constexpr auto new_fields(const Cells<Indices, Bases...>& /*bases*/) {
    constexpr auto all = cairn_describe(Tag<Base>{}).cells;
    if constexpr ((is_among<Bases, Earlier> || ...)) {
        constexpr auto is_new = [](std::string_view id) {
            return !((is_among<Bases, Earlier> && has_field(Bases(), id)) || ...);
        };
        constexpr auto are_new = with_items(all, [&](const auto&... field) {
            return std::array<bool, sizeof...(field)>{is_new(field.info.ids.current)...};
        });
        return selected_by<are_new>(all, std::make_index_sequence<are_new.size()>());
    } else {
        return all;
    }
}

/// What a subclass stores the version of `Base` under, with a NUL.
template <class Base>
inline constexpr auto base_version_id = [] {
    constexpr std::string_view name = cairn_describe(Tag<Base>{}).names.current;
    std::array<char, base_version_prefix.size() + name.size() + 1> id{};
    std::copy(name.begin(), name.end(), std::copy(base_version_prefix.begin(), base_version_prefix.end(), id.begin()));
    return id;
}();

} // namespace cairn::detail
