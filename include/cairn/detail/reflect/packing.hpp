#pragma once

#include <cairn/detail/reflect/contents.hpp>

// Which types have a fixed shape, and so go straight to and from their columns.
namespace cairn::detail {

enum class Packing : std::uint8_t { scalar, sized, named_enum, adapted, structure, sequence, ragged };

/// Whether sequences nest no deeper than `Levels` inside `T`. In a recursive type they never end.
template <class T, int Levels>
constexpr bool nests_within();

template <int Levels, class... Ts>
constexpr bool all_nest_within(TypeList<Ts...> /*types*/) {
    return (nests_within<Ts, Levels>() && ...);
}

template <class T, int Levels>
constexpr bool nests_within() {
    if constexpr (shape_of<T> == Shape::structure) {
        return all_nest_within<Levels>(typename Members<T>::Types{});
    } else if constexpr (shape_of<T> != Shape::sequence && shape_of<T> != Shape::adapted) {
        return true;
    } else if constexpr (Levels == 0) {
        return false;
    } else if constexpr (shape_of<T> == Shape::sequence) {
        return nests_within<ElementOf<T>, Levels - 1>();
    } else if constexpr (requires { &AdapterOf<T>::to_stored; }) {
        return nests_within<WrittenAs<T>, Levels - 1>();
    } else {
        return nests_within<ReadAs<T>, Levels - 1>();
    }
}

template <class T>
constexpr Packing find_packing() {
    constexpr Shape shape = shape_of<T>;
    constexpr int deepest = 4;
    if constexpr (shape == Shape::structure) {
        return Members<T>::fields.empty() || Members<T>::keeps_unknown ? Packing::ragged : Packing::structure;
    } else if constexpr (shape == Shape::sequence) {
        return !NeedsFixedOrder<T> && nests_within<T, deepest>() ? Packing::sequence : Packing::ragged;
    } else if constexpr (shape == Shape::adapted) {
        return nests_within<T, deepest>() ? Packing::adapted : Packing::ragged;
    } else if constexpr (shape == Shape::blob) {
        return Contiguous<T> ? Packing::sized : Packing::ragged;
    } else {
        return shape == Shape::scalar       ? Packing::scalar
               : shape == Shape::text       ? Packing::sized
               : shape == Shape::named_enum ? Packing::named_enum
                                            : Packing::ragged;
    }
}

template <class T>
inline constexpr Packing packing_of = find_packing<T>();

/// Whether all values of `T` take the same room, and writing one can't fail.
template <class T>
constexpr bool has_fixed_size();

template <class... Ts>
constexpr bool all_have_fixed_size(TypeList<Ts...> /*types*/) {
    return (has_fixed_size<Ts>() && ...);
}

template <class T>
constexpr bool has_fixed_size() {
    if constexpr (packing_of<T> == Packing::structure) {
        return all_have_fixed_size(typename Members<T>::Types{});
    } else if constexpr (packing_of<T> == Packing::adapted) {
        return ToStored<T>::arity == 1 && !is_a<typename ToStored<T>::Return, Result> && has_fixed_size<WrittenAs<T>>();
    } else {
        return packing_of<T> == Packing::scalar;
    }
}

/// A column is written in two passes, but the game's `to_stored` is called only once for each value.
template <class T>
constexpr Packing packing_for_writing() {
    if constexpr (packing_of<T> == Packing::adapted) {
        return has_fixed_size<T>() || requires { requires AdapterOf<T>::is_repeatable; } ? Packing::adapted
                                                                                         : Packing::ragged;
    } else {
        return packing_of<T>;
    }
}

template <class T>
constexpr Packing packing_for_reading() {
    if constexpr (packing_of<T> == Packing::adapted) {
        const bool is_direct = !BorrowedByAdapter<ReadAs<T>> && std::is_default_constructible_v<ReadAs<T>>;
        return is_direct ? Packing::adapted : Packing::ragged;
    } else {
        // A cursor gives these as they lie, with no detour.
        return shape_of<T> == Shape::blob || shape_of<T> == Shape::named_enum ? Packing::ragged : packing_of<T>;
    }
}

} // namespace cairn::detail
