#pragma once

#include <cairn/detail/type_key.hpp>

#include <type_traits>

// Types that compile but would lose data. An earlier release took them, so they get a warning, not an error.
namespace cairn::detail {

template <class Class>
Class* declaring_class(bool (Class::*)() const);

/// The class that gives `T` its `empty()`.
template <class T>
using ContainerPart = std::remove_pointer_t<decltype(declaring_class(&T::empty))>;

/// Other libraries' containers add their storage to a base in the same way, but they are no aggregates.
template <class T>
concept DerivesFromContainer =
    requires(const T& object) {
        typename ContainerPart<T>::value_type;
        object.begin();
    } && !std::is_same_v<ContainerPart<T>, T> &&
    (std::is_aggregate_v<T> || name_of_type<ContainerPart<T>>().starts_with("std::"));

template <class T>
[[deprecated("This type derives from a container, so only its elements are saved, and its own members are lost. "
             "Make the container a member and use CAIRN_FIELDS, or give the type a cairn::Adapter.")]]
constexpr void loses_its_members() {}

template <class T>
[[deprecated("This type derives from a container, and only its fields are saved, so its elements are lost. "
             "Make the container a member and list it among the fields, or give the type a cairn::Adapter.")]]
constexpr void loses_its_elements() {}

template <class T>
constexpr void warn_if_members_are_lost() {
    if constexpr (DerivesFromContainer<T>) {
        if constexpr (sizeof(T) > sizeof(ContainerPart<T>)) loses_its_members<T>();
    }
}

template <class T>
constexpr void warn_if_elements_are_lost() {
    if constexpr (DerivesFromContainer<T>) {
        if constexpr (name_of_type<ContainerPart<T>>().starts_with("std::")) loses_its_elements<T>();
    }
}

} // namespace cairn::detail
