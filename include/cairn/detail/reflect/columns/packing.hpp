#pragma once

#include <cairn/detail/reflect/codecs/adapted.hpp>

// Which types go straight to and from their columns. The others are *ragged*, and go record by record.
namespace cairn::detail {

/// A `choice` is a variant, an optional or a pointer: each value has one of a few shapes, and goes to a union's branch.
enum class Packing : std::uint8_t {
    scalar,
    text,
    blob,
    named_enum,
    adapted,
    structure,
    sequence,
    choice,
    time,
    key,
    ragged
};

/// Whether sequences and pointers nest no deeper than `Levels` inside `T`. In a recursive type they never end.
template <class T, int Levels>
constexpr bool nests_within();

template <int Levels, class... Ts>
constexpr bool all_nest_within(TypeList<Ts...> /*types*/) {
    return (nests_within<Ts, Levels>() && ...);
}

template <class T, int Levels>
constexpr bool nests_within() {
    constexpr Shape shape = shape_of<T>;
    if constexpr (shape == Shape::structure || shape == Shape::variant || shape == Shape::optional) {
        return all_nest_within<Levels>(inline_parts<T>());
    } else if constexpr (shape != Shape::sequence && shape != Shape::adapted && shape != Shape::unique_pointer) {
        return true;
    } else if constexpr (Levels == 0) {
        return false;
    } else if constexpr (shape == Shape::sequence) {
        return nests_within<ElementOf<T>, Levels - 1>();
    } else if constexpr (shape == Shape::unique_pointer) {
        // The columns of a base's classes are made only when one occurs, so they end with the data.
        if constexpr (OpenBase<Held<T>>) {
            return true;
        } else {
            return nests_within<Held<T>, Levels - 1>();
        }
    } else {
        bool nests = true;
        if constexpr (AdaptsForWriting<AdapterOf<T>, T>) nests = nests_within<WrittenAs<T>, Levels - 1>();
        if constexpr (AdaptsForReading<AdapterOf<T>, T>) nests = nests && nests_within<ReadAs<T>, Levels - 1>();
        return nests;
    }
}

/// False for a pointer to a base that has no key, since the classes that it leads to each have their own.
template <class Pointer>
constexpr bool has_one_type_of_key() {
    return shape_of<Pointer> == Shape::definition || HasKey<std::remove_cv_t<std::remove_pointer_t<Pointer>>>;
}

template <class T>
constexpr Packing find_packing() {
    constexpr Shape shape = shape_of<T>;
    constexpr int deepest = 5;
    if constexpr (shape == Shape::structure) {
        return Members<T>::fields.empty() || Members<T>::keeps_unknown ? Packing::ragged : Packing::structure;
    } else if constexpr (shape == Shape::sequence) {
        return !NeedsFixedOrder<T> && nests_within<T, deepest>() ? Packing::sequence : Packing::ragged;
    } else if constexpr (shape == Shape::adapted) {
        return nests_within<T, deepest>() ? Packing::adapted : Packing::ragged;
    } else if constexpr (shape == Shape::optional || is_a<T, std::variant> || SmartPointer<T>) {
        return nests_within<T, deepest>() ? Packing::choice : Packing::ragged;
    } else if constexpr (shape == Shape::blob) {
        return Contiguous<T> ? Packing::blob : Packing::ragged;
    } else if constexpr (shape == Shape::named_enum) {
        return enumerators_of<T>().size() <= most_codes ? Packing::named_enum : Packing::ragged;
    } else if constexpr (shape == Shape::text) {
        return Packing::text;
    } else if constexpr (shape == Shape::time) {
        return Packing::time;
    } else if constexpr (StoredAsKey<T>) {
        return has_one_type_of_key<T>() ? Packing::key : Packing::ragged;
    } else {
        return shape == Shape::scalar ? Packing::scalar : Packing::ragged;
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

template <class T>
constexpr Packing packing_for_writing();

/// A struct whose fields follow its `$type`. Any other value is in `$value`.
template <class T>
concept FieldsFollowTag = Described<T> && shape_of<T> == Shape::structure;

/// Whether all values of `T` have the same ids after their `$type`.
template <class T>
constexpr bool has_one_tagged_shape() {
    if constexpr (FieldsFollowTag<T>) {
        return !Members<T>::keeps_unknown;
    } else {
        return true;
    }
}

/// Whether a choice's shapes follow from its types, and there is a code for each and for null.
template <class T>
constexpr bool has_known_shapes() {
    if constexpr (shape_of<T> == Shape::variant) {
        return []<class... Part>(TypeList<Part...>) {
            return sizeof...(Part) < most_codes && (has_one_tagged_shape<Part>() && ...);
        }(inline_parts<T>());
    } else if constexpr (shape_of<T> == Shape::shared_pointer) {
        return true;
    } else if constexpr (shape_of<T> == Shape::unique_pointer && OpenBase<Held<T>>) {
        return true;
    } else {
        return packing_for_writing<Held<T>>() != Packing::ragged;
    }
}

/// A container or an array, whose elements stay as they are between the passes. A view may make them anew each time.
template <class Elements, class Iterator = decltype(std::begin(std::declval<Elements&>()))>
concept HoldsItsElements =
    requires { Elements::holds_its_elements; } || std::contiguous_iterator<Iterator> || (requires {
        typename Elements::value_type;
    } && std::forward_iterator<Iterator> && std::is_lvalue_reference_v<std::iter_reference_t<Iterator>>);

/// Whether a choice lies anywhere in the columns of a `T`.
template <class T>
constexpr bool writes_a_choice() {
    if constexpr (packing_for_writing<T>() == Packing::structure || packing_for_writing<T>() == Packing::sequence) {
        return []<class... Part>(TypeList<Part...>) { return (writes_a_choice<Part>() || ...); }(all_parts<T>());
    } else {
        return packing_for_writing<T>() == Packing::choice || packing_for_writing<T>() == Packing::key;
    }
}

/// A column is written in two passes, but the game's `to_stored` is called only once for each value.
template <class T>
constexpr Packing packing_for_writing() {
    if constexpr (packing_of<T> == Packing::adapted) {
        const bool is_repeatable = has_fixed_size<T>() || requires { requires AdapterOf<T>::is_repeatable; };
        return is_repeatable ? Packing::adapted : Packing::ragged;
    } else if constexpr (packing_of<T> == Packing::named_enum) {
        return description<T>.are_flags ? Packing::ragged : Packing::named_enum;
    } else if constexpr (packing_of<T> == Packing::choice) {
        return has_known_shapes<T>() ? Packing::choice : Packing::ragged;
    } else if constexpr (packing_of<T> == Packing::sequence) {
        if constexpr (HoldsItsElements<const T>) {
            return Packing::sequence;
        } else {
            return writes_a_choice<ElementOf<T>>() ? Packing::ragged : Packing::sequence;
        }
    } else {
        return packing_of<T>;
    }
}

template <class T>
constexpr Packing packing_for_reading() {
    if constexpr (packing_of<T> == Packing::adapted) {
        const bool is_direct = !BorrowedByAdapter<ReadAs<T>> && MadeByDefault<ReadAs<T>>;
        return is_direct ? Packing::adapted : Packing::ragged;
    } else if constexpr (shape_of<T> == Shape::structure) {
        return Members<T>::keeps_unknown ? Packing::ragged : Packing::structure;
    } else {
        // A blob needs no reader of its own, as a cursor gives its bytes without a copy.
        if (packing_of<T> == Packing::blob) return Packing::ragged;
        return packing_of<T> == Packing::text && !std::is_default_constructible_v<T> ? Packing::ragged : packing_of<T>;
    }
}

} // namespace cairn::detail
