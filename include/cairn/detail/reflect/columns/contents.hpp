#pragma once

#include <cairn/detail/reflect/codecs/adapted.hpp>
#include <cairn/detail/reflect/description/members.hpp>

// What a type holds, as far as reading it needs to know beforehand.
namespace cairn::detail {

template <class... Alternative>
TypeList<Alternative...> alternatives_of(const std::variant<Alternative...>*);

/// The types that lie inside a `T` itself, and so move with it.
template <class T>
constexpr auto inline_parts() {
    if constexpr (shape_of<T> == Shape::structure) {
        return typename Members<T>::Types{};
    } else if constexpr (shape_of<T> == Shape::variant) {
        return decltype(alternatives_of(std::declval<T*>())){};
    } else if constexpr (shape_of<T> == Shape::optional || (shape_of<T> == Shape::sequence && FixedArray<T>)) {
        return TypeList<std::remove_cv_t<ElementOf<T>>>{};
    } else {
        return TypeList<>{};
    }
}

/// Whether an `after_load` hook may keep an address that moving a `T` would change.
template <class T>
constexpr bool has_hook() {
    if constexpr (shape_of<T> == Shape::structure) {
        if (!std::is_same_v<decltype(Members<T>::hook), const NoHook>) return true;
    }
    return []<class... Part>(TypeList<Part...>) { return (has_hook<Part>() || ...); }(inline_parts<T>());
}

/// The types that a `T` holds, inside it or on the heap.
template <class T>
constexpr auto all_parts() {
    if constexpr (shape_of<T> == Shape::sequence) {
        return TypeList<std::remove_cv_t<ElementOf<T>>>{};
    } else if constexpr (shape_of<T> == Shape::container_adaptor) {
        return TypeList<typename T::container_type>{};
    } else if constexpr (shape_of<T> == Shape::map) {
        return TypeList<typename T::key_type, typename T::mapped_type>{};
    } else if constexpr (shape_of<T> == Shape::adapted) {
        return TypeList<ReadAs<T>>{};
    } else {
        return inline_parts<T>();
    }
}

/// False only where a `T` is sure to hold no `shared_ptr` or `weak_ptr`. `Levels` ends the search in a recursive type.
template <class T, int Levels = 5>
constexpr bool may_hold_shared() {
    if constexpr (SmartPointer<T> || Levels == 0) {
        return true;
    } else {
        return []<class... Part>(TypeList<Part...>) {
            return (may_hold_shared<Part, Levels - 1>() || ...);
        }(all_parts<T>());
    }
}

/// Whether a set or a map may look at shared objects to place a key.
template <class Container>
inline constexpr bool may_compare_shared =
    !KeyedByAddress<Container> && may_hold_shared<typename Container::key_type>();

/// False only where reading a `T` never has the outcome `skipped`.
template <class T>
constexpr bool may_be_skipped();

template <class T, std::size_t Index, class Member>
constexpr bool may_skip_its_struct() {
    if constexpr (Members<T>::fields[Index].is_required) {
        return may_be_skipped<Member>();
    } else {
        return false;
    }
}

template <class T, std::size_t... Index, class... Member>
constexpr bool any_may_skip_its_struct(std::index_sequence<Index...> /*indices*/, TypeList<Member...> /*types*/) {
    return (may_skip_its_struct<T, Index, Member>() || ...);
}

template <class T>
constexpr bool may_be_skipped() {
    constexpr Shape shape = shape_of<T>;
    if constexpr (shape == Shape::structure) {
        return any_may_skip_its_struct<T>(typename Members<T>::Indices{}, typename Members<T>::Types{});
    } else if constexpr (shape == Shape::adapted) {
        return may_be_skipped<ReadAs<T>>();
    } else {
        return shape == Shape::named_enum || shape == Shape::variant || shape == Shape::optional ||
               shape == Shape::unique_pointer || shape == Shape::shared_pointer;
    }
}

/// Finds out whether reading would skip a value, before any object is changed. If so, it gives the notice.
template <class T>
Outcome probe(Decoder& decoder, const Value& from, const Location& location) {
    if constexpr (!may_be_skipped<T>()) {
        return Outcome::done;
    } else if constexpr (shape_of<T> == Shape::adapted) {
        return probe<ReadAs<T>>(decoder, from, location);
    } else {
        return Codec<T>::probe(decoder, from, location);
    }
}

} // namespace cairn::detail
