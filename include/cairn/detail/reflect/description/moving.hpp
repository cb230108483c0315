#pragma once

#include <cairn/detail/reflect/description/contents.hpp>

#include <deque>
#include <forward_list>
#include <list>

// Whether the objects that raw pointers lead to keep their addresses when the value that holds them is moved.
namespace cairn::detail {

/// Making a `T` from it is ambiguous if there are both a move and a copy constructor.
template <class T>
struct EitherReference {
    operator T&&() const;
    operator const T&() const;
};

/// A class that declares a destructor but no move constructor is copied where others are moved. An abstract one can't
/// be asked.
template <class T>
concept MayCopyTargets =
    contents_of<T>.has_target &&
    (std::is_abstract_v<T> || (std::is_copy_constructible_v<T> && std::is_constructible_v<T, EitherReference<T>>));

template <class Declared>
inline constexpr bool base_may_copy_targets = false;
template <class Base>
inline constexpr bool base_may_copy_targets<SavedBase<Base>> = MayCopyTargets<Base>;

/// Any other sequence may hold its first few elements inside itself.
template <class T>
concept HoldsElementsOnHeap =
    Keyed<T> || is_a<T, std::vector> || is_a<T, std::deque> || is_a<T, std::list> || is_a<T, std::forward_list>;

/// Whether moving a `T` may give an object with a key another address.
template <class T>
constexpr bool moves_targets();

template <class... Part>
constexpr bool any_moves_targets(TypeList<Part...> /*parts*/) {
    return (moves_targets<Part>() || ...);
}

template <class T>
constexpr bool moves_targets() {
    constexpr Shape shape = shape_of<T>;
    if constexpr (!contents_of<T>.has_target) {
        return false;
    } else if constexpr (shape == Shape::structure && Described<T>) {
        const bool base_may_copy = with_items(description<T>.declared, []<class... Declared>(const Declared&...) {
            return (base_may_copy_targets<Declared> || ...);
        });
        return HasKey<T> || MayCopyTargets<T> || base_may_copy || any_moves_targets(inline_parts<T>());
    } else if constexpr (shape == Shape::container_adaptor || (shape == Shape::sequence && !HoldsElementsOnHeap<T>)) {
        return any_moves_targets(all_parts<T>());
    } else {
        return any_moves_targets(inline_parts<T>());
    }
}

} // namespace cairn::detail
