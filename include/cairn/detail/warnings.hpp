#pragma once

#include <cairn/detail/type_key.hpp>

#include <type_traits>

// Build systems include Cairn as a system header, where GCC would mute the warnings below. A line marker makes the
// rest of this file an ordinary header again, and the pragma keeps -Wpedantic from objecting to the marker.
// clang-format off
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC system_header
# 13 __FILE__
#endif
// clang-format on

// Types that compile but would lose data. An earlier release took them, so they get a warning, not an error.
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

/// The first overload is chosen where the enum's description can be found.
template <class Tag>
constexpr auto check_namespace(Tag tag, int /*preferred*/) -> decltype(cairn_describe(tag), true) {
    return true;
}

template <class Tag>
[[deprecated("This CAIRN_ENUM has no effect, so the enum is stored by number. Move it to the enum's own namespace, or "
             "to the global one.")]]
constexpr bool check_namespace(Tag /*tag*/, long /*fallback*/) {
    return true;
}

} // namespace cairn::detail

#define CAIRN_DETAIL_CHECK_NAMESPACE(Enum) static_assert(::cairn::detail::check_namespace(::cairn::Tag<Enum>(), 0))
