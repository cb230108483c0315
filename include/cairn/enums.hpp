#pragma once

#include <cairn/fields.hpp>

namespace cairn {

template <class Enum>
struct Enumerator {
    detail::Names names;
    Enum value;

    [[nodiscard]] constexpr std::string_view name() const { return names.current; }

    /// Names that earlier versions stored for this value. Each call adds to them, up to eight in all.
    template <std::same_as<char>... Char>
    [[nodiscard]] constexpr Enumerator formerly(const Char*... former) const {
        return {names.formerly({former...}), value};
    }
};

template <class Enum>
constexpr Enumerator<Enum> enumerator(std::string_view name, Enum value) {
    return {{name}, value};
}

/// An enum's description. Each function returns a changed copy.
template <class Enum, std::size_t Count>
struct Enumerators {
    std::array<Enumerator<Enum>, Count> each;
    std::optional<Enum> stand_in{};
    detail::Names names{};
    bool are_flags = false;

    /// What an unknown name is read as, with a notice.
    [[nodiscard]] constexpr Enumerators fallback(Enum value) const { return {each, value, names, are_flags}; }

    /// Lets a value be any combination of the enumerators. It is stored as their names, joined by `|`.
    [[nodiscard]] constexpr Enumerators flags() const { return {each, stand_in, names, true}; }

    /// The name that a `variant` stores for this type, and those that it had before, as in `Enumerator::formerly`.
    template <std::same_as<char>... Char>
    [[nodiscard]] constexpr Enumerators named(std::string_view name, const Char*... former) const {
        return {each, stand_in, {name, names.formerly({former...}).former}, are_flags};
    }
};

template <class Enum, std::same_as<Enumerator<Enum>>... More>
constexpr Enumerators<Enum, 1 + sizeof...(More)> enumerators(Enumerator<Enum> first, More... more) {
    return {{first, more...}};
}

/// An enum that has a description, and so is stored by name.
template <class T>
concept NamedEnum = std::is_enum_v<T> && requires { cairn_describe(Tag<T>{}).each; };

namespace detail {
/// The description of an enum that is stored by number.
struct ByNumber {};

template <class Enum, class... More>
constexpr Enumerators<Enum, 1 + sizeof...(More)> listed_enumerators(ListStart /*start*/, Enumerator<Enum> first,
                                                                    More... more) {
    return {{first, more...}};
}

template <class... Each>
constexpr auto listed_flags(ListStart start, Each... each) {
    return listed_enumerators(start, each...).flags();
}
} // namespace detail

/// In declared order.
template <NamedEnum Enum>
constexpr std::span<const Enumerator<Enum>> enumerators_of() {
    return detail::description<Enum>.each;
}

template <NamedEnum Enum>
constexpr std::optional<std::string_view> enum_name(Enum value) {
    for (const Enumerator<Enum>& each : enumerators_of<Enum>()) {
        if (each.value == value) return each.name();
    }
    return std::nullopt;
}

/// Former names count too.
template <NamedEnum Enum>
constexpr std::optional<Enum> enum_from_name(std::string_view name) {
    for (const Enumerator<Enum>& each : enumerators_of<Enum>()) {
        if (each.names.answers_to(name)) return each.value;
    }
    return std::nullopt;
}

} // namespace cairn

#define CAIRN_DETAIL_CHECK_NAMESPACE(Enum)                                                                             \
    static_assert(::cairn::NamedEnum<Enum>,                                                                            \
                  "This CAIRN_ENUM would have no effect. Move it to the enum's own namespace, or to the global one. "  \
                  "Inside a class, write CAIRN_FRIEND_ENUM.")

#define CAIRN_DETAIL_ENUMERATOR_NAME(name) , ::cairn::enumerator(#name, CairnType::name)
#define CAIRN_DETAIL_ENUMERATOR_WITH(name, calls) CAIRN_DETAIL_ENUMERATOR_NAME(name) calls
#define CAIRN_DETAIL_ENUMERATOR_MARKED(marked) CAIRN_DETAIL_ENUMERATOR_WITH marked
#define CAIRN_DETAIL_ENUMERATOR_SETTING(call)
#define CAIRN_DETAIL_ENUMERATOR_UNSAVED(name)
#define CAIRN_DETAIL_ENUMERATOR_END(padding)
#define CAIRN_DETAIL_ENUMERATOR_EXCESS

/// `CAIRN_ENUM(Type, enumerator...)` stores an enum by up to 256 names, so that it may be reordered. It stands in the
/// enum's namespace, or in the global one.
#define CAIRN_ENUM(...)                                                                                                \
    [[maybe_unused]] CAIRN_DETAIL_DESCRIBE(::cairn::detail::listed_enumerators, CAIRN_DETAIL_ENUMERATOR,               \
                                           CAIRN_DETAIL_NOTHING, __VA_ARGS__);                                         \
    CAIRN_DETAIL_CHECK_NAMESPACE(CAIRN_DETAIL_TYPE(__VA_ARGS__))

/// The same for an enum whose enumerators are bits that can be combined.
#define CAIRN_FLAGS(...)                                                                                               \
    [[maybe_unused]] CAIRN_DETAIL_DESCRIBE(::cairn::detail::listed_flags, CAIRN_DETAIL_ENUMERATOR,                     \
                                           CAIRN_DETAIL_NOTHING, __VA_ARGS__);                                         \
    CAIRN_DETAIL_CHECK_NAMESPACE(CAIRN_DETAIL_TYPE(__VA_ARGS__))

/// The same two inside the enum's class, for a private enum or a template's.
#define CAIRN_FRIEND_ENUM(...)                                                                                         \
    [[maybe_unused]] friend CAIRN_DETAIL_DESCRIBE(::cairn::detail::listed_enumerators, CAIRN_DETAIL_ENUMERATOR,        \
                                                  CAIRN_DETAIL_NOTHING, __VA_ARGS__)
#define CAIRN_FRIEND_FLAGS(...)                                                                                        \
    [[maybe_unused]] friend CAIRN_DETAIL_DESCRIBE(::cairn::detail::listed_flags, CAIRN_DETAIL_ENUMERATOR,              \
                                                  CAIRN_DETAIL_NOTHING, __VA_ARGS__)

/// Stores an enum by number, for one whose numbers never change, such as an id or a code of another system. It stands
/// where `CAIRN_ENUM` does, or in the enum's class after `friend`.
#define CAIRN_ENUM_NUMBERS(...)                                                                                        \
    constexpr ::cairn::detail::ByNumber cairn_describe [[maybe_unused]] (::cairn::Tag<__VA_ARGS__>) { return {}; }     \
    static_assert(true)
