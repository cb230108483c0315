#pragma once

#include <cairn/detail/reflect/description/proxies.hpp>
#include <cairn/detail/reflect/description/saved_types.hpp>
#include <cairn/detail/reflect/description/wholeness.hpp>

namespace cairn::detail {

constexpr bool are_legal(std::span<const FieldInfo> fields) {
    for (const FieldInfo& field : fields) {
        const std::string_view id = field.ids.current;
        if (id.empty() || id.front() == '$' || is_comment(id) || !is_valid_id(id)) return false;
    }
    return true;
}

template <std::size_t MostNames>
constexpr bool are_distinct(std::span<const FieldInfo> fields, const RetiredIds& retired) {
    NameSet<2 * MostNames> ids;
    for (const char* id : retired.all()) ids.add(id);
    for (const FieldInfo& field : fields) {
        if (!ids.add(field.ids)) return false;
    }
    return true;
}

template <class T>
Outcome run_hook(Decoder& /*decoder*/, NoHook /*hook*/, T& /*object*/, const Location& /*location*/) {
    return Outcome::done;
}

template <class Hook, class T>
Outcome run_hook(Decoder& decoder, const Hook& hook, T& object, const Location& location) {
    if constexpr (is_a<Hook, TwoHooks>) {
        const Outcome first = run_hook(decoder, hook.first, object, location);
        return first == Outcome::done ? run_hook(decoder, hook.second, object, location) : first;
    } else if constexpr (is_a<Hook, BaseHook>) {
        return run_hook(decoder, hook.hook, object, location);
    } else {
        const auto run = [&decoder, hook, &object](const Location& place) {
            return decoder.report.outcome_of(place, call_in_context(decoder.context(), hook, object));
        };
        return decoder.postponed.must_hook_wait() ? decoder.postponed.add_hook(location, run) : run(location);
    }
}

template <class Unknown, class Member>
void find_unknown_records(Unknown*& found, Member& member) {
    if constexpr (std::is_same_v<std::remove_const_t<Member>, UnknownRecords>) found = &member;
}

template <class Owner>
constexpr void refuse_const_in() {
    static_assert(never<Owner>, "A const member can't be loaded. Remove the const, leave the member out with "
                                "CAIRN_UNSAVED, or if its struct is never loaded, add CAIRN_SAVE_ONLY.");
}

template <class Owner, class Member>
Member& refuse_const(const Member& member) {
    refuse_const_in<Owner>();
    return const_cast<Member&>(member); // Keeps further errors from burying that one.
}

template <std::size_t... Index, class... Each>
constexpr bool has_key_among([[maybe_unused]] const Cells<std::index_sequence<Index...>, Each...>& cells) {
    return (static_cast<const Cell<Index, Each>&>(cells).item.info.is_key || ...);
}

/// A class with a key, to which raw pointers may lead.
template <class T>
concept HasKey = Described<T> && !UserAdapted<T> && has_key_among(description<T>.cells);

/// It returns true. Clang would give up on a class in which an assertion failed, and bury that under more errors.
template <class T, bool HasLegalIds, bool HasDistinctIds>
constexpr bool check_description() {
    static_assert(HasLegalIds, "A field's id must not be empty, start with $ or //, hold a NUL, or pass 4096 bytes.");
    static_assert(HasDistinctIds, "Two fields of this struct have the same id or former id, or one has a retired id.");
    static_assert(
        have_distinct_ids(base_versions<T>),
        "Two bases of this class would store their versions under one name. Give one another with .named(\"...\").");
    return check_is_whole<std::conditional_t<HasDistinctIds, T, void>>();
}

template <class T, class Cells>
struct DescribedMembers;

template <class T, std::size_t... Index, class... Each>
struct DescribedMembers<T, Cells<std::index_sequence<Index...>, Each...>> {
    using Indices = std::index_sequence<Index...>;
    static constexpr std::array<FieldInfo, sizeof...(Each)> fields{
        static_cast<const Cell<Index, Each>&>(description<T>.cells).item.info...};
    template <std::size_t At, class One>
    static constexpr bool has_proxy = HasAccessors<One> || fields[At].chars == Chars::text;
    using Types = TypeList<std::conditional_t<has_proxy<Index, Each>, ProxyFor<T, Index, Each>,
                                              std::remove_cv_t<typename Each::MemberType>>...>;

    static constexpr std::array<FieldKey, sizeof...(Each)> keys{
        FieldKey(fields[Index], saved_types<std::remove_cv_t<typename Each::MemberType>>() |
                                    (fields[Index].chars == Chars::text ? set_of(Type::string) : 0))...};
    static constexpr bool has_former_ids = ((fields[Index].ids.former[0] != nullptr) || ...);
    static constexpr RetiredIds retired = description<T>.retired_ids;
    static constexpr bool has_versions = description<T>.versions.version != 0 || !base_versions<T>.empty();
    static constexpr StructInfo info{keys,
                                     false,
                                     description<T>.ignores_unknown,
                                     description<T>.versions,
                                     has_former_ids ? fields.data() : nullptr,
                                     retired.count != 0 ? &retired : nullptr,
                                     base_versions<T>,
                                     has_versions ? &TypeMarker<T>::marker : nullptr};
    static constexpr auto hook = description<T>.hook;
    static constexpr bool keeps_unknown = (std::is_same_v<typename Each::MemberType, UnknownRecords> || ...);

    static_assert(
        check_description<T, are_legal(fields),
                          are_distinct<sizeof...(Each) * (has_former_ids ? 9 : 1) + retired.count>(fields, retired)>());

    template <class Object, class Function>
    CAIRN_INLINE static auto apply([[maybe_unused]] Object& object, Function&& function) {
        if constexpr ((has_proxy<Index, Each> || ...) || (std::is_const_v<typename Each::MemberType> || ...)) {
            return function(reach<Index, Each>(object, {const_cast<T*>(std::addressof(object))})...);
        } else {
            return function(object.*static_cast<const Cell<Index, Each>&>(description<T>.cells).item.member...);
        }
    }

private:
    /// The member, or else `proxy`, which lasts as long as the caller's expression.
    template <std::size_t At, class One, class Object>
    CAIRN_INLINE static auto& reach(Object& object, [[maybe_unused]] ProxyFor<T, At, One>&& proxy) {
        if constexpr (has_proxy<At, One>) {
            return static_cast<ProxyFor<T, At, One>&>(proxy);
        } else if constexpr (std::is_const_v<typename One::MemberType> && !std::is_const_v<Object>) {
            return refuse_const<T>(object.*Property<T, At, One>::accessors);
        } else {
            return object.*Property<T, At, One>::accessors;
        }
    }
};

template <std::size_t>
inline constexpr FieldInfo required_element{{}, true};

template <class T, class Indices>
struct TupleMembers;

template <class T, std::size_t... Index>
struct TupleMembers<T, std::index_sequence<Index...>> {
    using Indices = std::index_sequence<Index...>;
    using Types = TypeList<std::remove_cvref_t<std::tuple_element_t<Index, T>>...>;

    static constexpr std::array<FieldInfo, sizeof...(Index)> fields{required_element<Index>...};
    static constexpr std::array<FieldKey, sizeof...(Index)> keys{FieldKey(fields[Index])...};
    static constexpr StructInfo info{keys, true};
    static constexpr NoHook hook{};
    static constexpr bool keeps_unknown = false;

    template <class Object, class Function>
    CAIRN_INLINE static auto apply([[maybe_unused]] Object& object, Function&& function) {
        using std::get;
        if constexpr (!std::is_const_v<Object> && (std::is_const_v<std::tuple_element_t<Index, T>> || ...)) {
            return function(refuse_const<T>(get<Index>(object))...);
        } else {
            return function(get<Index>(object)...);
        }
    }
};

/// The parts of a struct, a tuple or a map's entry, in one form. `apply(object, f)` calls `f(member...)`.
template <class T>
struct Members : TupleMembers<T, std::make_index_sequence<std::tuple_size_v<T>>> {};

template <Described T>
struct Members<T> : DescribedMembers<T, decltype(description<T>.cells)> {};

template <class Key, class Mapped>
struct Members<KeyValue<Key, Mapped>> {
    using Indices = std::index_sequence<0, 1>;
    using Types = TypeList<std::remove_cvref_t<Key>, std::remove_cvref_t<Mapped>>;

    static constexpr std::array<FieldInfo, 2> fields{FieldInfo{{"key"}, true}, FieldInfo{{"value"}, true}};
    static constexpr std::array<FieldKey, 2> keys{FieldKey(fields[0]), FieldKey(fields[1])};
    static constexpr StructInfo info{keys};
    static constexpr NoHook hook{};
    static constexpr bool keeps_unknown = false;

    template <class Object, class Function>
    CAIRN_INLINE static auto apply(Object& entry, Function&& function) {
        return function(entry.key, entry.value);
    }
};

} // namespace cairn::detail
