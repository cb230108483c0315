#pragma once

#include <cairn/detail/reflect/description/names.hpp>

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <type_traits>

// Finds out whether an aggregate has exactly the listed members, by how many initialisers it takes.
namespace cairn::detail {

/// A member that `Class` itself declares. A C array takes an initialiser for each of its elements.
template <class Class, class Member>
struct Listed {
    using Owner = Class;
    static constexpr std::size_t initialisers = [] {
        if constexpr (std::is_array_v<Member>) {
            return sizeof(Member) / sizeof(std::remove_all_extents_t<Member>);
        } else {
            return std::size_t{std::is_function_v<Member> ? 0 : 1};
        }
    }();
};

/// Says that a base class's fields are among the struct's. Its own description accounts for its members.
template <class Base>
struct SavedBase : Listed<void, void()> {};
/// Says that all the members of a base class are left out on purpose.
template <class Base>
struct UnsavedBase : Listed<void, void()> {};

// These conversions occur only where nothing is evaluated. But a constexpr constructor that calls one is compiled even
// so.

/// The first is chosen for a value, and the second only for a reference, which the first can't give.
struct AnyMember {
    template <class T>
    operator T() const&& {
        std::abort();
    }
    /// It must not lead to a copy constructor, which for a vector of `unique_ptr` exists but doesn't compile.
    template <class T>
        requires(!std::is_const_v<T> || !std::is_move_constructible_v<std::remove_const_t<T>>)
    operator T&() const& {
        std::abort();
    }
};

/// Stands alone in braces. A smart pointer would find it ambiguous if it could be a raw one.
template <bool MayBePointer>
struct AnyInBraces {
    template <class T>
        requires(!std::is_null_pointer_v<T> && (MayBePointer || !std::is_pointer_v<T>))
    operator T() const {
        std::abort();
    }
};

template <class T, class... Each>
constexpr bool lists_all_members(TypeList<Each...> listed);

/// Converts to a base of `Derived` whose members are all listed.
template <class Derived, class List>
struct ListedBase {
    template <class Base>
        requires(std::is_base_of_v<Base, Derived> && !std::is_same_v<Base, Derived> && lists_all_members<Base>(List{}))
    operator Base() const;
    template <class Base>
        requires(std::is_base_of_v<Base, Derived> && !std::is_same_v<Base, Derived> && !lists_all_members<Base>(List{}))
    operator Base() const = delete;
};

template <std::size_t, class T>
using Repeat = T;

/// From the least telling answer to the most.
enum class Fit : std::uint8_t { unknown, has_more, exact };

#if defined(__GNUC__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wmissing-braces"
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#endif
// Both ask twice whether there is one more member: some types can't be made from nothing, and others find a conversion
// to anything ambiguous.

template <class T, class Base, std::size_t... B, std::size_t... M>
constexpr bool takes_exactly(std::index_sequence<B...> /*bases*/, std::index_sequence<M...> /*initialisers*/) {
    if constexpr (requires { T{Repeat<B, Base>{}..., Repeat<M, AnyMember>{}...}; }) {
        return !requires { T{Repeat<B, Base>{}..., Repeat<M, AnyMember>{}..., AnyMember{}}; } &&
               !requires { T{Repeat<B, Base>{}..., Repeat<M, AnyMember>{}..., {}}; };
    } else {
        return false;
    }
}

/// With braces an array takes one initialiser, which is far quicker for a large one. But not every type takes them.
template <class T, class Base, class Any, std::size_t... B, std::size_t... M>
constexpr Fit fit_in_braces(std::index_sequence<B...> /*bases*/, std::index_sequence<M...> /*members*/) {
    if constexpr (requires { T{Repeat<B, Base>{}..., {Repeat<M, Any>{}}...}; }) {
        const bool has_more = requires { T{Repeat<B, Base>{}..., {Repeat<M, Any>{}}..., AnyMember{}}; } ||
                              requires { T{Repeat<B, Base>{}..., {Repeat<M, Any>{}}..., {}}; };
        return has_more ? Fit::has_more : Fit::exact;
    } else {
        return Fit::unknown;
    }
}

/// Whether an aggregate has fewer members than are listed, as where several lie in one anonymous union.
template <class T, std::size_t... M>
constexpr bool has_fewer_than(std::index_sequence<M...> /*members*/) {
    return requires { T{}; } && !requires { T{Repeat<M, AnyMember>{}...}; };
}
#if defined(__GNUC__)
#pragma GCC diagnostic pop
#endif

inline constexpr std::size_t most_bases = 8;

/// There is no asking how many bases a class has, so each number is tried.
template <class T, class List, std::size_t Initialisers, std::size_t Bases = 0>
constexpr bool takes_bases_and() {
    if constexpr (takes_exactly<T, ListedBase<T, List>>(std::make_index_sequence<Bases>(),
                                                        std::make_index_sequence<Initialisers>())) {
        return true;
    } else if constexpr (Bases < most_bases) {
        return takes_bases_and<T, List, Initialisers, Bases + 1>();
    } else {
        return false;
    }
}

template <class T, class List, std::size_t Members, std::size_t... Bases>
constexpr Fit best_fit_in_braces(std::index_sequence<Bases...> /*counts*/) {
    using Base = ListedBase<T, List>;
    constexpr std::make_index_sequence<Members> members;
    return (std::max)({fit_in_braces<T, Base, AnyInBraces<true>>(std::make_index_sequence<Bases>(), members)...,
                       fit_in_braces<T, Base, AnyInBraces<false>>(std::make_index_sequence<Bases>(), members)...});
}

/// True for a class that is no aggregate, as its members can't be counted.
template <class T, class... Each>
constexpr bool lists_all_members(TypeList<Each...> /*listed*/) {
    using List = TypeList<Each...>;
    constexpr std::array<std::size_t, sizeof...(Each)> own{
        (std::is_same_v<typename Each::Owner, T> ? Each::initialisers : 0)...};
    constexpr std::size_t initialisers = std::accumulate(own.begin(), own.end(), std::size_t{0});
    constexpr std::size_t members = own.size() - static_cast<std::size_t>(std::count(own.begin(), own.end(), 0U));
    constexpr std::array<bool, sizeof...(Each)> name_it{
        (std::is_same_v<Each, SavedBase<T>> || std::is_same_v<Each, UnsavedBase<T>>)...};
    if constexpr (!std::is_aggregate_v<T> || std::count(name_it.begin(), name_it.end(), true) != 0) {
        return true;
    } else if constexpr (initialisers <= 256) {
        return takes_bases_and<T, List, initialisers>();
    } else if constexpr (constexpr Fit fit =
                             best_fit_in_braces<T, List, members>(std::make_index_sequence<most_bases + 1>());
                         fit != Fit::unknown) {
        return fit == Fit::exact;
    } else {
        return takes_bases_and<T, List, initialisers>();
    }
}

/// False too where a base keeps its constructor to itself, as `std::enable_shared_from_this` does.
template <class T>
concept Countable = std::is_aggregate_v<T> && (!std::is_default_constructible_v<T> || requires { T{}; });

/// It isn't constexpr, so a description that reaches it doesn't compile.
[[noreturn]] CAIRN_API void a_member_is_listed_twice();

template <class First, class Second>
constexpr bool is_same_member([[maybe_unused]] First first, [[maybe_unused]] Second second) {
    if constexpr (std::is_same_v<First, Second> && std::is_member_object_pointer_v<First>) {
        return first == second;
    } else {
        return false;
    }
}

/// A member that is listed twice would make up for one that is forgotten.
template <class... Pointer>
constexpr void refuse_repeats(Pointer... members) {
    [[maybe_unused]] const auto check_member = [&]([[maybe_unused]] auto member) {
        if ((0 + ... + int{is_same_member(member, members)}) > 1) a_member_is_listed_twice();
    };
    (check_member(members), ...);
}

/// The same for a macro, which has the names.
template <std::size_t Count>
constexpr bool are_all_different(const std::string_view (&names)[Count]) {
    NameSet<2 * Count> seen;
    return std::all_of(names, names + Count, [&](std::string_view name) { return seen.add(name); });
}

} // namespace cairn::detail
