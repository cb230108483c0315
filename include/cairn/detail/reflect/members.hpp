#pragma once

#include <cairn/detail/reflect/callback.hpp>
#include <cairn/detail/reflect/shapes.hpp>

namespace cairn::detail {

constexpr bool are_legal(std::span<const FieldInfo> fields) {
    for (const FieldInfo& field : fields) {
        const std::string_view id = field.ids.current;
        if (id.empty() || id.front() == '$' || !is_valid_id(id)) return false;
    }
    return true;
}

constexpr bool are_distinct(std::span<const FieldInfo> fields) {
    for (const FieldInfo& field : fields) {
        for (const FieldInfo* other = fields.data(); other != &field; ++other) {
            const bool may_overlap = field.ids.former[0] != nullptr || other->ids.former[0] != nullptr ||
                                     field.ids.current.size() == other->ids.current.size();
            if (may_overlap && field.ids.overlaps(other->ids)) return false;
        }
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
    } else {
        const auto run = [&decoder, hook, &object](const Location& place) {
            return decoder.report.check(place, call_in_context(decoder.context(), hook, object));
        };
        return decoder.shared.must_postpone_hook() ? decoder.shared.postpone_hook(location, run) : run(location);
    }
}

template <class Unknown, class Member>
void find_unknown_records(Unknown*& found, Member& member) {
    if constexpr (std::is_same_v<std::remove_const_t<Member>, UnknownRecords>) found = &member;
}

template <class T, class Cells>
struct DescribedMembers;

template <class T, std::size_t... Index, class... Each>
struct DescribedMembers<T, Cells<std::index_sequence<Index...>, Each...>> {
    using Indices = std::index_sequence<Index...>;
    using Types = TypeList<std::remove_cv_t<typename Each::MemberType>...>;

    static constexpr std::array<FieldInfo, sizeof...(Each)> fields{
        static_cast<const Cell<Index, Each>&>(description<T>.cells).item.info...};
    static constexpr std::array<FieldKey, sizeof...(Each)> keys{FieldKey(fields[Index])...};
    static constexpr bool has_former_ids = ((fields[Index].ids.former[0] != nullptr) || ...);
    static constexpr StructInfo info{keys, false, description<T>.versions, has_former_ids ? fields.data() : nullptr};
    static constexpr auto hook = description<T>.hook;
    static constexpr bool keeps_unknown = (std::is_same_v<typename Each::MemberType, UnknownRecords> || ...);

    static_assert(are_legal(fields), "A field's id must not be empty, start with $, hold a NUL, or pass 4096 bytes.");
    static_assert(are_distinct(fields), "Two fields of this struct have the same id, or former id.");

    template <class Object, class Function>
    CAIRN_INLINE static auto apply([[maybe_unused]] Object& object, Function&& function) {
        return function(object.*static_cast<const Cell<Index, Each>&>(description<T>.cells).item.member...);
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
        return function(get<Index>(object)...);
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
