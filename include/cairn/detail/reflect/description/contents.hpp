#pragma once

#include <cairn/detail/reflect/description/making.hpp>
#include <cairn/detail/reflect/description/members.hpp>

// What a type holds, as far as reading or writing it needs to know beforehand.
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
        if constexpr (AdaptsForReading<AdapterOf<T>, T>) {
            return TypeList<ReadAs<T>>{};
        } else {
            return TypeList<WrittenAs<T>>{};
        }
    } else {
        return inline_parts<T>();
    }
}

/// What lies anywhere in a value, or behind its smart pointers.
struct Contents {
    bool has_shared = false;
    bool has_reference = false;
    /// An object with a key, to which a reference may lead.
    bool has_target = false;
    /// A hook, a setter or an adapter of the game's, which may keep an address.
    bool has_callback = false;
    bool has_unknown_records = false;
    /// Where a base pointer or a recursive type hides the rest.
    bool may_have_anything = false;

    constexpr Contents operator|(const Contents& other) const {
        return {has_shared || other.has_shared,
                has_reference || other.has_reference,
                has_target || other.has_target,
                has_callback || other.has_callback,
                has_unknown_records || other.has_unknown_records,
                may_have_anything || other.may_have_anything};
    }
};

/// `Levels` counts containers, pointers and adapters, and so ends the search in a recursive type.
template <class T, int Levels>
constexpr Contents find_contents();

template <class T, int Levels = 6>
inline constexpr Contents contents_of = find_contents<T, Levels>();

template <int Levels, class... Part>
constexpr Contents contents_of_all(TypeList<Part...> /*parts*/) {
    return (Contents() | ... | contents_of<Part, Levels>);
}

template <class T, int Levels>
constexpr Contents find_contents() {
    constexpr Shape shape = shape_of<T>;
    if constexpr (shape == Shape::structure) {
        const Contents own{.has_target = HasKey<T>,
                           .has_callback = !std::is_same_v<decltype(Members<T>::hook), const NoHook>};
        return own | contents_of_all<Levels>(inline_parts<T>());
    } else if constexpr (shape == Shape::optional || shape == Shape::variant) {
        return contents_of_all<Levels>(inline_parts<T>());
    } else if constexpr (shape != Shape::sequence && shape != Shape::container_adaptor && shape != Shape::map &&
                         shape != Shape::adapted && !SmartPointer<T>) {
        return {.has_reference = shape == Shape::reference, .has_unknown_records = shape == Shape::unknown_records};
    } else if constexpr (Levels == 0) {
        return {.may_have_anything = true};
    } else if constexpr (shape != Shape::unique_pointer && shape != Shape::shared_pointer) {
        return Contents{.has_callback = UserAdapted<T> || Proxy<T>} | contents_of_all<Levels - 1>(all_parts<T>());
    } else if constexpr (OpenBase<Held<T>>) {
        return {.may_have_anything = true};
    } else {
        return Contents{.has_shared = shape == Shape::shared_pointer} | contents_of<Held<T>, Levels - 1>;
    }
}

/// A value that may not be complete when it has been read, as its pointers are set or its objects filled later.
template <class T>
concept MayWait = contents_of<T>.has_shared || contents_of<T>.has_reference || contents_of<T>.has_target ||
                  contents_of<T>.may_have_anything;

/// Whether a key may be put in order by an address, or by whatever else differs from run to run and is never stored.
template <class Key, int Levels = 6>
constexpr bool may_hold_address() {
    if constexpr (SmartPointer<Key> || StoredAsKey<Key> || UserAdapted<Key>) {
        return true;
    } else if constexpr (Levels == 0 || shape_of<Key> == Shape::adapted) {
        return false;
    } else {
        constexpr int left = shape_of<Key> == Shape::structure ? Levels : Levels - 1;
        return
            []<class... Part>(TypeList<Part...>) { return (may_hold_address<Part, left>() || ...); }(all_parts<Key>());
    }
}

/// A container whose own order may differ from run to run. A comparator of the game's for smart pointers is trusted to
/// look at their objects, which gives a steadier order than sorting by those would.
template <class T>
concept NeedsFixedOrder = Unordered<T> || KeyedByAddress<T> ||
                          (Keyed<T> && !SmartPointer<typename T::key_type> && may_hold_address<typename T::key_type>());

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
        return MayRefuseName<T> || may_be_skipped<ReadAs<T>>();
    } else {
        return shape == Shape::named_enum || shape == Shape::variant || shape == Shape::optional ||
               shape == Shape::unique_pointer || shape == Shape::shared_pointer || shape == Shape::definition;
    }
}

/// Finds out whether reading would skip a value, before any object is changed. If so, it gives the notice.
template <class T>
Outcome probe(Decoder& decoder, const Value& from, const Location& location) {
    if constexpr (!may_be_skipped<T>()) {
        return Outcome::done;
    } else {
        return Codec<T>::probe(decoder, from, location);
    }
}

} // namespace cairn::detail
