#pragma once

#include <cairn/detail/reflect/codecs/leaves.hpp>

// Objects with a key, to which raw pointers may lead.
namespace cairn::detail {

template <class T>
concept NumberKey = std::is_integral_v<T> && !std::is_same_v<T, char> && sizeof(T) <= sizeof(std::uint64_t);

/// The integer that a key is stored as, or `std::string`.
template <class Member>
constexpr auto stored_key_type() {
    if constexpr (shape_of<Member> == Shape::adapted) {
        return stored_key_type<WrittenAs<Member>>();
    } else if constexpr (NumberKey<Member> && !std::is_same_v<Member, bool>) {
        return std::type_identity<StoredScalar<Member>>();
    } else {
        static_assert(shape_of<Member> == Shape::text,
                      "A key must be stored as an integer or a string. Mark another member, or add a cairn::AutoKey.");
        return std::type_identity<std::string>();
    }
}

template <class Key>
constexpr Type type_of_key() {
    if constexpr (NumberKey<Key>) {
        return stored_type<Key>;
    } else {
        return Type::string;
    }
}

template <class Key>
CAIRN_INLINE KeyView view_of_key(const Key& key) {
    if constexpr (NumberKey<Key>) {
        return {stored_type<Key>, static_cast<std::uint64_t>(key)};
    } else if constexpr (Text<Key>) {
        return {Type::string, 0, as_text(key)};
    } else {
        return {};
    }
}

/// Calls `use` with the `KeyView` of a member.
template <class Member, class Use>
CAIRN_INLINE Result<void> with_key([[maybe_unused]] const Context& context, const Member& member, const Use& use) {
    if constexpr (shape_of<Member> == Shape::adapted) {
        const auto stored = call_in_context(context, &WritingAdapter<Member>::to_stored, member);
        return stored ? with_key(context, *stored, use) : stored.error();
    } else {
        use(view_of_key(member));
        return {};
    }
}

template <class T, class Indices = typename Members<T>::Indices, class Types = typename Members<T>::Types>
struct Keys;

template <class T, std::size_t... Index, class... Member>
struct Keys<T, std::index_sequence<Index...>, TypeList<Member...>> {
    using Parts = Members<T>;

    static constexpr std::size_t first = (std::min)({(Parts::fields[Index].is_key ? Index : SIZE_MAX)...});
    /// What a pointer to a `T` is stored as.
    using Stored = typename decltype(stored_key_type<std::tuple_element_t<first, std::tuple<Member...>>>())::type;

    /// Calls `visit(KeyedClass, member)` for each key, until it returns false.
    template <class Visit>
    CAIRN_INLINE static bool all_of(const T& object, const Visit& visit) {
        return Parts::apply(object, [&](const Member&... member)
                                        CAIRN_INLINE_LAMBDA { return (visit_if_key<Index>(member, visit) && ...); });
    }

private:
    template <std::size_t At, class One, class Visit>
    CAIRN_INLINE static bool visit_if_key([[maybe_unused]] const One& member, [[maybe_unused]] const Visit& visit) {
        if constexpr (Parts::fields[At].is_key) {
            return visit(keyed_class<At, One>, member);
        } else {
            return true;
        }
    }

    template <std::size_t At, class One>
    static constexpr KeyedClass keyed_class{base_casts<T>, Parts::fields[At].ids.current, At == first,
                                            type_of_key<typename decltype(stored_key_type<One>())::type>()};
};

/// Call it once a struct's fields are read.
template <class T>
CAIRN_INLINE Outcome finish_struct(Decoder& decoder, T& object, const Location& location) {
    if constexpr (HasKey<T>) {
        const bool is_noted = Keys<T>::all_of(object, [&]<class Member>(const KeyedClass& type, const Member& member) {
            if constexpr (std::is_same_v<Member, AutoKey>) {
                if (member.number() == 0) return true;
            }
            bool is_added = false;
            const Result<void> has_key = with_key(decoder.context(), member, [&](const KeyView& key) {
                is_added = decoder.links.add_target(type, std::addressof(object), key, location);
            });
            return decoder.report.outcome_of(location, has_key) == Outcome::done && is_added;
        });
        if (!is_noted) return Outcome::failed;
    }
    return run_hook(decoder, Members<T>::hook, object, location);
}

} // namespace cairn::detail
