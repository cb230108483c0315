#pragma once

#include <cairn/fields.hpp>

// What a description says about the bases of its class.
namespace cairn::detail {

/// Converts pointers between a class and one of its bases, or the class itself.
struct BaseCast {
    TypeKey base;
    void* (*up)(void* object);
    /// Null for a virtual base, in a program without RTTI.
    void* (*down)(void* base);
};

template <class T, class Base>
constexpr BaseCast base_cast() {
    BaseCast cast{type_key<Base>(), [](void* object) -> void* { return static_cast<Base*>(static_cast<T*>(object)); },
                  nullptr};
    if constexpr (requires(Base* base) { static_cast<T*>(base); }) {
        cast.down = [](void* base) -> void* { return static_cast<T*>(static_cast<Base*>(base)); };
#if defined(__cpp_rtti)
    } else if constexpr (std::is_polymorphic_v<Base>) {
        cast.down = [](void* base) -> void* { return dynamic_cast<T*>(static_cast<Base*>(base)); };
#endif
    }
    return cast;
}

/// The class that an entry of a description names, or in which its member lies.
template <class Base>
Base* class_of(const SavedBase<Base>&);
template <class Base>
Base* class_of(const UnsavedBase<Base>&);
template <class Class, class Member>
Class* class_of(const Listed<Class, Member>&);

template <class T, class Found>
constexpr auto with_bases(Found found);

template <class T, class Found>
constexpr Found with_classes(Found found, TypeList<> /*classes*/) {
    return found;
}

template <class T, class... Found, class Next, class... Rest>
constexpr auto with_classes(TypeList<Found...> found, TypeList<Next, Rest...> /*classes*/) {
    if constexpr (std::is_void_v<Next> || !std::is_convertible_v<T*, Next*> || (std::is_same_v<Next, Found> || ...)) {
        return with_classes<T>(found, TypeList<Rest...>());
    } else {
        return with_classes<T>(with_bases<Next>(TypeList<Found..., Next>()), TypeList<Rest...>());
    }
}

/// Adds the bases that the description of `T` shows to the list `found`.
template <class T, class Found>
constexpr auto with_bases(Found found) {
    if constexpr (Described<T>) {
        return []<class... Each>(TypeList<Each...>) {
            return with_classes<T>(Found(), TypeList<std::remove_pointer_t<decltype(class_of(Each()))>...>());
        }(ListedIn<decltype(description<T>)>());
    } else {
        return found;
    }
}

/// To `T` itself, which comes first, to the bases that its description shows, and to `More`.
template <class T, class... More>
inline constexpr auto base_casts = []<class... Base>(TypeList<Base...>) {
    return std::array{base_cast<T, Base>()...};
}(with_classes<T>(TypeList<>(), TypeList<T, More...>()));

template <class Base>
constexpr BaseVersion version_as_base() {
    return {base_version_id<Base>.data(), description<Base>.names, description<Base>.versions};
}

template <class Declared>
constexpr CellsOf<> version_of(const Declared& /*declared*/) {
    return {};
}
template <class Base>
    requires(description<Base>.versions.version != 0)
constexpr CellsOf<BaseVersion> version_of(const SavedBase<Base>& /*declared*/) {
    return {{version_as_base<Base>()}};
}

constexpr CellsOf<> versions_of() { return {}; }
template <class First, class... Rest>
constexpr auto versions_of(const First& first, const Rest&... rest) {
    return joined(version_of(first), versions_of(rest...));
}

constexpr bool have_distinct_ids(std::span<const BaseVersion> bases) {
    return std::all_of(bases.begin(), bases.end(), [&](const BaseVersion& one) {
        return std::count_if(bases.begin(), bases.end(),
                             [&](const BaseVersion& other) { return other.is_stored_as(one.id); }) == 1;
    });
}

/// Of those bases of `T` that have a version.
template <class T>
inline constexpr auto base_versions =
    with_items(with_items(description<T>.declared, [](const auto&... declared) { return versions_of(declared...); }),
               [](const auto&... each) { return std::array<BaseVersion, sizeof...(each)>{each...}; });

} // namespace cairn::detail
