#pragma once

#include <cairn/detail/type_key.hpp>

#include <type_traits>

// Refuses the types that would lose data if they compiled.
namespace cairn::detail {

template <class Return, class Class>
Class* declaring_class(Return (Class::*)() const);

/// A derived class often has an `empty` of its own, and not every container has `max_size`.
template <class T>
auto find_container_part(int /*preferred*/) -> decltype(declaring_class(&T::max_size));
template <class T>
auto find_container_part(long /*fallback*/) -> decltype(declaring_class(&T::empty));

/// The class that makes `T` a container.
template <class T>
using ContainerPart = std::remove_pointer_t<decltype(find_container_part<T>(0))>;

/// Other libraries' containers add their storage to a base in the same way, but they are no aggregates.
template <class T>
concept DerivesFromContainer =
    requires(const T& object) {
        typename T::value_type; // First, as a view of <ranges> has none, and naming its `empty` may not compile.
        object.begin();
        typename ContainerPart<T>::value_type;
    } && !std::is_same_v<ContainerPart<T>, T> &&
    (std::is_aggregate_v<T> || name_of_type<ContainerPart<T>>().starts_with("std::"));

template <class T>
constexpr void refuse_lost_members() {
    if constexpr (DerivesFromContainer<T>) {
        static_assert(sizeof(T) <= sizeof(ContainerPart<T>),
                      "This type derives from a container, so only its elements are saved, and its own members are "
                      "lost. Make the container a member and use CAIRN_FIELDS, or give the type a cairn::Adapter.");
    }
}

} // namespace cairn::detail
