#pragma once

#include <cairn/detail/reflect/description/contents.hpp>

// Refuses to save what could never be loaded, or would take stale bytes along.
namespace cairn::detail {

/// Whether the object is there before it is read, as a member is.
enum class Provision : std::uint8_t { exists, is_made };
/// A view that is passed to a call stands for the container or the string that will read it. In a struct it can't.
enum class Views : std::uint8_t { stand_in, are_refused };

template <class T>
constexpr void refuse_view() {
    static_assert(never<T>, "A view, a span or a const char* would dangle once loaded. Use std::string, std::vector or "
                            "cairn::Block, or if its struct is never loaded, add CAIRN_SAVE_ONLY.");
}

template <class T>
constexpr bool is_view() {
    constexpr Shape shape = shape_of<T>;
    if constexpr (shape == Shape::text) {
        return !requires(const T& text) { text.c_str(); };
    } else if constexpr (shape == Shape::sequence || shape == Shape::blob) {
        return !FixedArray<T> && !requires(T& container) { container.clear(); };
    } else {
        return shape == Shape::record || std::is_same_v<T, View>;
    }
}

template <class T>
concept SaveOnly = Described<T> && description<T>.is_save_only;

template <class T>
inline constexpr bool has_const_part = false;
template <template <class...> class Tuple, class... Part>
    requires requires { std::tuple_size<Tuple<Part...>>::value; }
inline constexpr bool has_const_part<Tuple<Part...>> = (std::is_const_v<Part> || ...);

/// It stops at a described struct, which is checked when its own writer is compiled.
template <class T, Provision From, Views Rule, int Levels = 6>
constexpr void refuse_unloadable() {
    constexpr Shape shape = shape_of<T>;
    [[maybe_unused]] constexpr auto check_parts = []<Provision Parts, class... Part>(TypeList<Part...>) {
        (refuse_unloadable<Part, Parts, Rule, Levels - 1>(), ...);
    };
    if constexpr (Levels == 0 || shape == Shape::unsupported || SaveOnly<T> || OpenBase<T>) {
        if constexpr (Described<T> && !SaveOnly<T> && From == Provision::is_made) refuse_unmakeable<T>();
    } else if constexpr (is_view<T>()) {
        if constexpr (Rule == Views::are_refused) {
            refuse_view<T>();
        } else if constexpr (shape == Shape::sequence) {
            check_parts.template operator()<Provision::is_made>(all_parts<T>());
        }
    } else if constexpr (shape == Shape::adapted) {
        if constexpr (!BorrowedByAdapter<ReadAs<T>>)
            refuse_unloadable<ReadAs<T>, Proxy<T> ? Provision::exists : Provision::is_made, Views::are_refused,
                              Levels - 1>();
    } else if constexpr (Described<T>) {
        if constexpr (From == Provision::is_made) refuse_unmakeable<T>();
    } else if constexpr (shape == Shape::unique_pointer || shape == Shape::shared_pointer) {
        // A constructor may give a member its object, which is then read where it is.
        constexpr Provision object = shape == Shape::unique_pointer ? From : Provision::is_made;
        if constexpr (!OpenBase<Held<T>>) refuse_unloadable<Held<T>, object, Rule, Levels - 1>();
    } else if constexpr (Rule == Views::are_refused && has_const_part<T>) {
        refuse_const_in<T>();
    } else if constexpr (shape == Shape::structure || FixedArray<T>) {
        check_parts.template operator()<From>(all_parts<T>());
    } else {
        check_parts.template operator()<Provision::is_made>(all_parts<T>());
    }
}

/// Whether it is an array of char, or holds one that no struct or adapter has a say about.
template <class T, int Levels = 6>
constexpr bool holds_chars() {
    constexpr Shape shape = shape_of<T>;
    if constexpr (Levels == 0 || Described<T> || shape == Shape::adapted) {
        return false;
    } else if constexpr (CharArray<T>) {
        return true;
    } else if constexpr (shape == Shape::unique_pointer || shape == Shape::shared_pointer) {
        return !OpenBase<Held<T>> && holds_chars<std::conditional_t<OpenBase<Held<T>>, int, Held<T>>, Levels - 1>();
    } else {
        return
            []<class... Part>(TypeList<Part...>) { return (holds_chars<Part, Levels - 1>() || ...); }(all_parts<T>());
    }
}

template <class T>
constexpr void refuse_chars() {
    static_assert(!holds_chars<T>(),
                  "An array of char would be saved with the stale bytes after its NUL. Among its struct's fields, "
                  "write CAIRN_TEXT(member) or CAIRN_BYTES(member), which on a Field are .as_text() and .as_bytes().");
}

template <class T, std::size_t Index, class Each>
constexpr void refuse_field() {
    using Member = std::remove_cv_t<typename Each::MemberType>;
    constexpr Chars chars = Members<T>::fields[Index].chars;
    if constexpr (chars == Chars::undeclared || (chars == Chars::text && HasAccessors<Each>)) refuse_chars<Member>();
    if constexpr (SaveOnly<T> || (HasAccessors<Each> && BorrowedByAdapter<Member>)) {
        return;
    } else if constexpr (std::is_const_v<typename Each::MemberType>) {
        refuse_const_in<T>();
    } else {
        refuse_unloadable<Member, Provision::exists, Views::are_refused>();
    }
}

template <class T, std::size_t... Index, class... Each>
constexpr void refuse_fields(const Cells<std::index_sequence<Index...>, Each...>& /*cells*/) {
    (refuse_field<T, Index, Each>(), ...);
}

/// For the writers of a struct. It returns true.
template <class T>
constexpr bool check_fields_are_loadable() {
    if constexpr (Described<T>) refuse_fields<T>(description<T>.cells);
    return true;
}

} // namespace cairn::detail
