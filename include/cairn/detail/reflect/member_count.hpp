#pragma once

#include <cairn/detail/reflect/names.hpp>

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
            return std::size_t{1};
        }
    }();
};

/// These two occur only where nothing is evaluated.
struct AnyMember {
    template <class T>
    operator T() const&&;
    template <class T>
    operator T&() const&;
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

#if defined(__GNUC__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wmissing-braces"
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#endif
template <class T, class Base, std::size_t... B, std::size_t... M>
constexpr bool takes_exactly(std::index_sequence<B...> /*bases*/, std::index_sequence<M...> /*members*/) {
    if constexpr (requires { T{Repeat<B, Base>{}..., Repeat<M, AnyMember>{}...}; }) {
        return !requires { T{Repeat<B, Base>{}..., Repeat<M, AnyMember>{}..., AnyMember{}}; } &&
               !requires { T{Repeat<B, Base>{}..., Repeat<M, AnyMember>{}..., {}}; };
    } else {
        return false;
    }
}
#if defined(__GNUC__)
#pragma GCC diagnostic pop
#endif

template <class T, class List, std::size_t Members, std::size_t Bases = 0>
constexpr bool takes_bases_and() {
    constexpr std::size_t most_bases = 8;
    if constexpr (takes_exactly<T, ListedBase<T, List>>(std::make_index_sequence<Bases>(),
                                                        std::make_index_sequence<Members>())) {
        return true;
    } else if constexpr (Bases < most_bases) {
        return takes_bases_and<T, List, Members, Bases + 1>();
    } else {
        return false;
    }
}

/// True for a class that is no aggregate, as its members can't be counted.
template <class T, class... Each>
constexpr bool lists_all_members(TypeList<Each...> /*listed*/) {
    if constexpr (std::is_aggregate_v<T>) {
        constexpr std::size_t own = [] {
            std::size_t sum = 0;
            for (const std::size_t count :
                 {std::size_t{0}, (std::is_same_v<typename Each::Owner, T> ? Each::initialisers : 0)...}) {
                sum += count;
            }
            return sum;
        }();
        return takes_bases_and<T, TypeList<Each...>, own>();
    } else {
        return true;
    }
}

} // namespace cairn::detail
