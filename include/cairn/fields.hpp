#pragma once

#include <cairn/block.hpp>
#include <cairn/detail/reflect/description/each.hpp>
#include <cairn/field.hpp>

/// Makes the global namespace one of those in which `cairn_describe` is looked for.
struct CairnGlobalNamespace {};

namespace cairn {

/// A type is described by a function `constexpr auto cairn_describe(cairn::Tag<T>)` that returns `cairn::fields(...)`
/// or `cairn::enumerators(...)`. It stands in the type's namespace, in the global one, or in the class as a friend.
template <class T>
struct Tag : CairnGlobalNamespace {};

namespace detail {
struct KeptObjects;
}

/// List a member of this type among the fields, and the struct saves again the records that it didn't know, with the
/// shared objects that they point to.
class UnknownRecords {
public:
    [[nodiscard]] View view() const& { return records_.view(); }
    void view() const&& = delete;

    /// Whether the records are the same. The objects that they point to aren't compared.
    bool operator==(const UnknownRecords& other) const { return records_ == other.records_; }

private:
    friend struct detail::Access;

    Block records_;
    struct Pointers {
        /// Whether the records may point to objects that could not be kept.
        bool are_lost = false;
        std::shared_ptr<const detail::KeptObjects> objects;
        /// Keeps alive the objects that the game reaches only by `weak_ptr`.
        std::shared_ptr<const void> owner;
    } pointers_;
};

namespace detail {
struct NoHook {};

template <class First, class Second>
struct TwoHooks {
    First first;
    Second second;
};

template <auto Step>
Result<void> run_step(Node& tree, const Context& context) {
    return call_in_context(context, Step, tree);
}

template <auto... Steps>
inline constexpr std::array<MigrationStep, sizeof...(Steps)> migration_steps{&run_step<Steps>...};

template <class T, class... Each>
constexpr bool lists_only_its_own() {
    constexpr std::array<bool, sizeof...(Each)> are_own{
        (std::is_void_v<typename Each::Owner> || std::is_base_of_v<typename Each::Owner, T>)...};
    return std::count(are_own.begin(), are_own.end(), false) == 0 && lists_all_members<T>(TypeList<Each...>{});
}

template <class T, class Description, class... Unsaved>
inline constexpr bool describes_all_members = false;
template <class T, template <class...> class Description, class Hook, class... Each, class... Unsaved>
inline constexpr bool describes_all_members<T, Description<Hook, Each...>, Unsaved...> =
    lists_only_its_own<T, decltype(listed_as(std::declval<Each>()))..., Unsaved...>();
} // namespace detail

/// A struct's description. Each function returns a changed copy.
template <class Hook, class... Each>
struct Fields {
    detail::Cells<std::index_sequence_for<Each...>, Each...> cells;
    Hook hook{};
    detail::Names names{};
    detail::Versions versions{};
    detail::RetiredIds retired_ids{};
    bool ignores_unknown = false;

    /// The name that a `variant` stores for this type, and those that it had before, as in `Field::formerly`.
    template <std::same_as<char>... Char>
    [[nodiscard]] constexpr Fields named(std::string_view name, const Char*... former) const {
        Fields changed = *this;
        changed.names = names.formerly({former...});
        changed.names.current = name;
        return changed;
    }

    /// Declares the schema version, and the steps that lead up to it, one a version. Each takes the struct's stored
    /// list as a `Node&`, may take one object of the context, and may return a `Status`.
    template <std::uint32_t Version, auto... Steps>
    [[nodiscard]] constexpr Fields schema() const {
        static_assert(sizeof...(Steps) <= Version, "There are more steps than earlier versions.");
        Fields changed = *this;
        changed.versions = {Version, detail::migration_steps<Steps...>};
        return changed;
    }

    /// Ids of fields that were removed on purpose, up to 64. Their records are dropped, and no field may take them.
    template <std::same_as<char>... Char>
    [[nodiscard]] constexpr Fields retired(const Char*... ids) const {
        Fields changed = *this;
        changed.retired_ids.add(std::array<const char*, sizeof...(Char)>{ids...});
        return changed;
    }

    /// Passes over unknown ids in silence, for a struct that reads only some of another tool's data. A typo or a rename
    /// then goes unseen too.
    [[nodiscard]] constexpr Fields ignore_unknown() const {
        Fields changed = *this;
        changed.ignores_unknown = true;
        return changed;
    }

    /// Stops the compiler unless the fields so far and `others` point to each member of the aggregate `T` and of its
    /// bases, once. `others` are those that aren't saved, or are saved through a getter.
    template <class T, class... Class, class... Member>
    [[nodiscard]] constexpr Fields checked(Member Class::*... others) const {
        constexpr bool is_whole = detail::describes_all_members<T, Fields, detail::Listed<Class, Member>...>;
        static_assert(
            std::is_aggregate_v<T> && (is_whole || detail::Countable<T>),
            "The members of this class can't be counted, as it or a base is no aggregate. Leave out .checked().");
        static_assert(is_whole || !detail::Countable<T>,
                      "This struct has a member that is neither among its fields nor passed to .checked() as unsaved.");
        [&]<std::size_t... Index>(std::index_sequence<Index...>) {
            detail::refuse_repeats(static_cast<const detail::Cell<Index, Each>&>(cells).item.member..., others...);
        }(std::index_sequence_for<Each...>());
        return *this;
    }

    /// Puts the fields and the hook of a described base class before these.
    template <class Base>
    [[nodiscard]] constexpr auto inherits() const {
        constexpr auto base = cairn_describe(Tag<Base>{});
        static_assert(base.versions.version == 0,
                      "A base's fields are stored among the derived struct's, which has only one "
                      "schema version. Declare it there, or make the base a member.");
        auto both = after(base, base.cells, cells);
        both.retired_ids.add(base.retired_ids.all());
        both.ignores_unknown = ignores_unknown || base.ignores_unknown;
        return both;
    }

    /// Called once the fields are read: a member function, or a function that takes the object first. It may take one
    /// object of the context by reference, and may return a `Status`. The object is where it will stay, except in a
    /// set, a map's key, a flat map or a `forward_list`, behind an adapter or a setter, and in `for_each`.
    template <class Function>
    [[nodiscard]] constexpr auto after_load(Function function) const {
        return Fields<detail::TwoHooks<Hook, Function>, Each...>{cells,    {hook, function}, names,
                                                                 versions, retired_ids,      ignores_unknown};
    }

private:
    template <class Base, std::size_t... Their, class... Theirs, std::size_t... Our>
    [[nodiscard]] constexpr auto after(const Base& base,
                                       const detail::Cells<std::index_sequence<Their...>, Theirs...>& theirs,
                                       const detail::Cells<std::index_sequence<Our...>, Each...>& ours) const {
        return Fields<detail::TwoHooks<decltype(base.hook), Hook>, Theirs..., Each...>{
            {{static_cast<const detail::Cell<Their, Theirs>&>(theirs).item}...,
             {static_cast<const detail::Cell<Our, Each>&>(ours).item}...},
            {base.hook, hook},
            names,
            versions,
            retired_ids,
            ignores_unknown};
    }
};

template <class... Each>
constexpr Fields<detail::NoHook, Each...> fields(Each... each) {
    return {{{each}...}};
}

/// A struct or a class that has a description.
template <class T>
concept Described = std::is_class_v<T> && requires { cairn_describe(Tag<T>{}).cells; };

namespace detail {
template <class T>
inline constexpr auto description = cairn_describe(Tag<T>{});

template <class Object, class Visit, class Class, class Member, class Access>
constexpr void visit_field(Object& object, Visit& visit, const Field<Class, Member, Access>& one) {
    if constexpr (std::is_member_object_pointer_v<Access>) {
        if constexpr (!std::is_same_v<Member, UnknownRecords>) visit(one.info.ids.current, object.*one.member);
    } else if constexpr (std::is_const_v<Object>) {
        const auto& value = std::invoke(one.member.get, object);
        visit(one.info.ids.current, value);
    } else {
        auto value = std::invoke(one.member.get, object);
        visit(one.info.ids.current, value);
        static_cast<void>(std::invoke(one.member.set, object, static_cast<Member>(std::move(value))));
    }
}

template <class Object, class Visit, std::size_t... Index, class... Each>
constexpr void visit_fields([[maybe_unused]] Object& object, [[maybe_unused]] Visit& visit,
                            const Cells<std::index_sequence<Index...>, Each...>& cells) {
    (visit_field(object, visit, static_cast<const Cell<Index, Each>&>(cells).item), ...);
}

/// Lets a macro put a comma before each argument.
struct ListStart {};

template <class... Each>
constexpr Fields<NoHook, Each...> listed_fields(ListStart /*start*/, Each... each) {
    return {{{each}...}};
}

} // namespace detail

/// Calls `visit(id, member)` for each field, in order. For a bit-field or a getter, `member` is a copy. Unless `object`
/// is const, the setter then gets that copy, and a refusal is ignored.
template <class T, class Visit>
    requires Described<std::remove_const_t<T>>
constexpr void for_each_field(T& object, Visit&& visit) {
    detail::visit_fields(object, visit, detail::description<std::remove_const_t<T>>.cells);
}

/// Specialise it to store any other type as one that Cairn knows, with two static functions:
///
///     Stored to_stored(const T&);
///     T from_stored(Stored);            // or, in place: void from_stored(Stored, T&);
///
/// Either may return a `Result` or a `Status` to fail, and may take one object of the context by reference, last.
template <class T>
struct Adapter {};

} // namespace cairn

// clang-format off
#define CAIRN_DETAIL_TOO_MANY_NAMES "These macros take up to 256 names. Move some members into a struct of their " \
    "own, or write the description with cairn::fields() or cairn::enumerators()."

#define CAIRN_DETAIL_FIELD_NAME(member) , ::cairn::field(#member, &CairnType::member)
#define CAIRN_DETAIL_FIELD_RENAMED(member, ...) CAIRN_DETAIL_FIELD_NAME(member).formerly(__VA_ARGS__)
#define CAIRN_DETAIL_FIELD_FORMERLY(names) CAIRN_DETAIL_FIELD_RENAMED names
#define CAIRN_DETAIL_FIELD_SETTING(call)
#define CAIRN_DETAIL_FIELD_UNSAVED(member)
#define CAIRN_DETAIL_FIELD_END(padding)
#define CAIRN_DETAIL_FIELD_EXCESS

#define CAIRN_DETAIL_CALLS_NAME(member)
#define CAIRN_DETAIL_CALLS_FORMERLY(names)
#define CAIRN_DETAIL_CALLS_SETTING(call) .call
#define CAIRN_DETAIL_CALLS_UNSAVED(member)
#define CAIRN_DETAIL_CALLS_END(padding)
#define CAIRN_DETAIL_CALLS_EXCESS

#define CAIRN_DETAIL_REFUSE_NAME(member)
#define CAIRN_DETAIL_REFUSE_FORMERLY(names)
#define CAIRN_DETAIL_REFUSE_SETTING(call)
#define CAIRN_DETAIL_REFUSE_UNSAVED(member) \
    static_assert(::cairn::detail::never<CairnType>, "CAIRN_UNSAVED belongs in CAIRN_ALL_FIELDS. Here, leave the name out.");
#define CAIRN_DETAIL_REFUSE_END(padding)
#define CAIRN_DETAIL_REFUSE_EXCESS static_assert(::cairn::detail::never<CairnType>, CAIRN_DETAIL_TOO_MANY_NAMES);

#define CAIRN_DETAIL_DESCRIBE(make, part, ...)                                                                         \
    constexpr auto cairn_describe(::cairn::Tag<CAIRN_DETAIL_TYPE(__VA_ARGS__)>) {                                      \
        using CairnType [[maybe_unused]] = CAIRN_DETAIL_TYPE(__VA_ARGS__);                                             \
        CAIRN_DETAIL_EACH(CAIRN_DETAIL_REFUSE, __VA_ARGS__)                                                            \
        return make(::cairn::detail::ListStart{} CAIRN_DETAIL_EACH(part, __VA_ARGS__))                                 \
            CAIRN_DETAIL_EACH(CAIRN_DETAIL_CALLS, __VA_ARGS__)                                                         \
            .named(::cairn::detail::unqualified(CAIRN_DETAIL_TYPE_TEXT(__VA_ARGS__)));                                 \
    }                                                                                                                  \
    static_assert(true)

// A generic lambda can ask whether there is a pointer to the member, which a bit-field and a reference lack.
#define CAIRN_DETAIL_ANY_FIELD_NAME(member) , []<class CairnClass>(::cairn::Tag<CairnClass>) {                         \
        if constexpr (requires { &CairnClass::member; }) return ::cairn::field(#member, &CairnClass::member);          \
        else return CAIRN_BIT_FIELD(CairnClass, member);                                                               \
    }(::cairn::Tag<CairnType>{})
#define CAIRN_DETAIL_ANY_FIELD_RENAMED(member, ...) CAIRN_DETAIL_ANY_FIELD_NAME(member).formerly(__VA_ARGS__)
#define CAIRN_DETAIL_ANY_FIELD_FORMERLY(names) CAIRN_DETAIL_ANY_FIELD_RENAMED names
#define CAIRN_DETAIL_ANY_FIELD_SETTING(call)
#define CAIRN_DETAIL_ANY_FIELD_UNSAVED(member)
#define CAIRN_DETAIL_ANY_FIELD_END(padding)
#define CAIRN_DETAIL_ANY_FIELD_EXCESS

#define CAIRN_DETAIL_LEFT_OUT_NAME(member)
#define CAIRN_DETAIL_LEFT_OUT_FORMERLY(names)
#define CAIRN_DETAIL_LEFT_OUT_SETTING(call)
#define CAIRN_DETAIL_LEFT_OUT_UNSAVED(member) , decltype([]<class CairnClass>(::cairn::Tag<CairnClass>) {              \
        if constexpr (requires { &CairnClass::member; })                                                               \
            return decltype(::cairn::detail::listed_as(::cairn::field("", &CairnClass::member))){};                    \
        else return ::cairn::detail::Listed<CairnClass, decltype(CairnClass::member)>{};                               \
    }(::cairn::Tag<CairnType>{}))
#define CAIRN_DETAIL_LEFT_OUT_END(padding)
#define CAIRN_DETAIL_LEFT_OUT_EXCESS

#define CAIRN_DETAIL_QUOTED_NAME(member) , #member
#define CAIRN_DETAIL_QUOTED_FORMERLY(names) , CAIRN_DETAIL_TEXT names
#define CAIRN_DETAIL_QUOTED_SETTING(call) , #call
#define CAIRN_DETAIL_QUOTED_UNSAVED(member) , #member
#define CAIRN_DETAIL_QUOTED_END(padding)
#define CAIRN_DETAIL_QUOTED_EXCESS , "and more"

#define CAIRN_DETAIL_DESCRIBE_ALL(...)                                                                                 \
    constexpr auto cairn_describe(::cairn::Tag<CAIRN_DETAIL_TYPE(__VA_ARGS__)>) {                                      \
        using CairnType = CAIRN_DETAIL_TYPE(__VA_ARGS__);                                                              \
        constexpr ::std::string_view cairn_names[]{"" CAIRN_DETAIL_EACH(CAIRN_DETAIL_QUOTED, __VA_ARGS__)};            \
        constexpr bool cairn_is_cut = ::std::size(cairn_names) > 1 + 256;                                              \
        static_assert(!cairn_is_cut, CAIRN_DETAIL_TOO_MANY_NAMES);                                                     \
        auto cairn_fields = ::cairn::detail::listed_fields(                                                            \
            ::cairn::detail::ListStart{} CAIRN_DETAIL_EACH(CAIRN_DETAIL_ANY_FIELD, __VA_ARGS__));                      \
        constexpr bool cairn_is_whole = ::cairn::detail::are_all_different(cairn_names) &&                             \
            ::cairn::detail::describes_all_members<CairnType, decltype(cairn_fields)                                   \
                CAIRN_DETAIL_EACH(CAIRN_DETAIL_LEFT_OUT, __VA_ARGS__)>;                                                \
        static_assert(::std::is_aggregate_v<CairnType> && (cairn_is_whole || ::cairn::detail::Countable<CairnType>),   \
            CAIRN_DETAIL_TYPE_TEXT(__VA_ARGS__) " or its base has a constructor, a virtual function or a private "     \
            "member, so its members cannot be counted. Use CAIRN_FIELDS, or cairn::fields() for bit-fields.");         \
        static_assert(cairn_is_whole || cairn_is_cut || !::cairn::detail::Countable<CairnType>,                        \
            CAIRN_DETAIL_TYPE_TEXT(__VA_ARGS__)                                                                        \
            " has a member that CAIRN_ALL_FIELDS does not list exactly once. Add it, or add CAIRN_UNSAVED(member).");  \
        return cairn_fields CAIRN_DETAIL_EACH(CAIRN_DETAIL_CALLS, __VA_ARGS__)                                         \
            .named(::cairn::detail::unqualified(CAIRN_DETAIL_TYPE_TEXT(__VA_ARGS__)));                                 \
    }                                                                                                                  \
    static_assert(true)
// clang-format on

/// `CAIRN_ALL_FIELDS(Type, member...)` describes up to 256 members of an aggregate, each stored under its own name.
/// It doesn't compile while the type has another member.
#define CAIRN_ALL_FIELDS(...) [[maybe_unused]] CAIRN_DETAIL_DESCRIBE_ALL(__VA_ARGS__)
/// Stands in that list for a member that isn't saved.
#define CAIRN_UNSAVED(member) (_UNSAVED, member)

// These stand in the list of any of the macros for fields, and count among its 256 names.

/// `CAIRN_FORMERLY(coins, "gold")` stands for a member, or an enumerator, that old files have under other names.
#define CAIRN_FORMERLY(member, ...) (_FORMERLY, (member, __VA_ARGS__))
/// `CAIRN_RETIRED("luck")` names fields that were removed on purpose, as `Fields::retired` does.
#define CAIRN_RETIRED(...) (_SETTING, retired(__VA_ARGS__))
/// Lets the struct pass over unknown ids in silence, as `Fields::ignore_unknown` does.
#define CAIRN_IGNORE_UNKNOWN (_SETTING, ignore_unknown())

/// The unchecked form, for any class. Members that it doesn't list aren't saved. It takes no bit-fields.
#define CAIRN_FIELDS(...)                                                                                              \
    [[maybe_unused]] CAIRN_DETAIL_DESCRIBE(::cairn::detail::listed_fields, CAIRN_DETAIL_FIELD, __VA_ARGS__)

/// The same two inside the class, for templates and for private members.
#define CAIRN_FRIEND_ALL_FIELDS(...) [[maybe_unused]] friend CAIRN_DETAIL_DESCRIBE_ALL(__VA_ARGS__)
#define CAIRN_FRIEND_FIELDS(...)                                                                                       \
    [[maybe_unused]] friend CAIRN_DETAIL_DESCRIBE(::cairn::detail::listed_fields, CAIRN_DETAIL_FIELD, __VA_ARGS__)
