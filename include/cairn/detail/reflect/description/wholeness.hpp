#pragma once

#include <cairn/detail/reflect/description/bases.hpp>

// Refuses a description that leaves out a member or a base without saying so.
namespace cairn::detail {

template <class Base, class Declared>
inline constexpr bool covers_base = false;
template <class Base, class Other>
inline constexpr bool covers_base<Base, SavedBase<Other>> = std::is_base_of_v<Base, Other>;
template <class Base, class Other>
inline constexpr bool covers_base<Base, UnsavedBase<Other>> = std::is_base_of_v<Base, Other>;

template <class Each>
concept HasAccessors = !std::is_member_object_pointer_v<decltype(Each::member)>;

/// Whether an entry of a subclass's description takes the place of a base's field.
template <class Entry, class Field>
constexpr bool stands_for(const Entry& entry, const Field& field) {
    if constexpr (requires { entry.info; }) {
        // A member of the subclass that has the same name only hides the base's.
        constexpr bool are_members = !HasAccessors<Entry> && !HasAccessors<Field>;
        const bool is_same =
            are_members ? is_same_member(entry.member, field.member) : entry.info.ids.overlaps(field.info.ids);
        return is_same && (entry.info.is_key || !field.info.is_key);
    } else if constexpr (requires { entry.name; }) {
        return entry.name == field.info.ids.current || is_same_member(entry.member, field.member);
    } else {
        return false;
    }
}

/// Whether the description of `T` names its described base, or else lists each of its fields as saved or unsaved.
template <class T, class Base>
constexpr bool accounts_for_base() {
    return with_items(joined(description<T>.cells, description<T>.declared), []<class... Entry>(const Entry&... entry) {
        if ((covers_base<Base, Entry> || ...)) return true;
        [[maybe_unused]] const auto is_listed = [&]([[maybe_unused]] const auto& field) {
            return (stands_for(entry, field) || ...);
        };
        return description<Base>.versions.version == 0 &&
               with_items(description<Base>.cells, [&](const auto&... field) { return (is_listed(field) && ...); });
    });
}

// C++ can't list a class's bases. But an argument that converts to the `Tag` of any forgotten base finds that base's
// `cairn_describe`. Where there is none, the call finds the overload here.
namespace base_search {

template <class T>
struct ForgottenBase : CairnGlobalNamespace {
    template <class Base>
        requires(std::is_base_of_v<Base, T> && !std::is_same_v<Base, T> && !accounts_for_base<T, Base>())
    operator Tag<Base>() const;
};

struct NoBase {};
NoBase cairn_describe(...);

template <class T>
concept ForgetsNoBase = std::is_same_v<decltype(cairn_describe(ForgottenBase<T>())), NoBase>;

} // namespace base_search

/// Whether listing a few more members would complete the list. It serves where `T{}` doesn't compile.
template <class T, class... Each, std::size_t... More>
constexpr bool is_whole_with_more(std::index_sequence<More...> /*counts*/) {
    return (lists_all_members<T>(TypeList<Each..., Listed<T, char[More + 1]>>()) || ...);
}

template <class T, class... Each>
constexpr bool forgets_no_member(TypeList<Each...> /*listed*/) {
    if constexpr (!std::is_aggregate_v<T> || description<T>.is_checked) {
        return true;
    } else {
        refuse_repeats_in(description<T>);
        if constexpr (lists_all_members<T>(TypeList<Each...>())) {
            return true;
        } else if constexpr (!Countable<T>) {
            return !is_whole_with_more<T, Each...>(std::make_index_sequence<8>());
        } else {
            constexpr std::size_t count = (std::size_t{0} + ... + std::size_t{std::is_same_v<typename Each::Owner, T>});
            return has_fewer_than<T>(std::make_index_sequence<count>());
        }
    }
}

template <class T>
constexpr void refuse_lost_base() {
    static_assert(never<T>, "This class has a described base whose fields would not be saved. Add CAIRN_BASE(Base) to "
                            "its fields, or to leave them out, CAIRN_UNSAVED_BASE(Base).");
}

/// For a base that is known, as the search can't find one whose description is a function template. It returns true.
template <class T, class Base>
constexpr bool check_has_base() {
    if constexpr (!accounts_for_base<T, Base>()) refuse_lost_base<T>();
    return true;
}

template <class T>
constexpr bool check_is_whole();

template <class T, class Entry>
constexpr bool check_base(const Entry& /*entry*/) {
    return true;
}
template <class T, class Base>
constexpr bool check_base(const SavedBase<Base>& /*entry*/) {
    static_assert(std::is_convertible_v<T*, Base*>,
                  "A saved base must be public, and virtual if it is inherited twice.");
    return check_is_whole<Base>();
}

/// Stops the compiler if `T`, or a base that it saves, has a description with a gap. It returns true.
template <class T>
constexpr bool check_is_whole() {
    if constexpr (!Described<T>) {
        return true;
    } else if constexpr (!base_search::ForgetsNoBase<T>) {
        refuse_lost_base<T>();
        return true;
    } else {
        static_assert(forgets_no_member<T>(ListedIn<decltype(description<T>)>()),
                      "This struct has a member that its description leaves out. List it, or declare it with "
                      "CAIRN_UNSAVED(member), which in cairn::fields(...) is .unsaved(&Type::member).");
        return with_items(description<T>.declared, [](const auto&... entry) { return (check_base<T>(entry) && ...); });
    }
}

} // namespace cairn::detail
