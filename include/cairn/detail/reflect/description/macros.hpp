#pragma once

#include <cairn/detail/reflect/description/each.hpp>

// What the macros of fields.hpp expand to. Each group turns every kind of item in the list into one part of the code.
// clang-format off
#define CAIRN_DETAIL_TOO_MANY_NAMES "These macros take up to 256 names. Move some members into a struct of their " \
    "own, or write the description with cairn::fields() or cairn::enumerators()."

// Adds a call to the field of a name, which may have others already.
#define CAIRN_DETAIL_MARK(item, call) CAIRN_DETAIL_JOIN(CAIRN_DETAIL_MARK, CAIRN_DETAIL_KIND(item))(item, call)
#define CAIRN_DETAIL_MARK_NAME(member, call) (_MARKED, (member, call))
#define CAIRN_DETAIL_MARK_MARKED(item, call) (_MARKED, (CAIRN_DETAIL_MARKS_OF item call))
#define CAIRN_DETAIL_MARKS_OF(kind, marked) CAIRN_DETAIL_EXPAND marked

#define CAIRN_DETAIL_FIELD_NAME(member) , ::cairn::field(#member, &CairnType::member)
#define CAIRN_DETAIL_FIELD_WITH(member, calls) CAIRN_DETAIL_FIELD_NAME(member) calls
#define CAIRN_DETAIL_FIELD_MARKED(marked) CAIRN_DETAIL_FIELD_WITH marked
#define CAIRN_DETAIL_FIELD_SETTING(call)
#define CAIRN_DETAIL_FIELD_UNSAVED(member)
#define CAIRN_DETAIL_FIELD_END(padding)
#define CAIRN_DETAIL_FIELD_EXCESS

// A generic lambda can ask whether there is a pointer to the member, which a bit-field and a reference lack.
#define CAIRN_DETAIL_ANY_FIELD_NAME(member) , []<class CairnClass>(::cairn::Tag<CairnClass>) {                         \
        if constexpr (requires { &CairnClass::member; }) return ::cairn::field(#member, &CairnClass::member);          \
        else return CAIRN_BIT_FIELD(CairnClass, member);                                                               \
    }(::cairn::Tag<CairnType>{})
#define CAIRN_DETAIL_ANY_FIELD_WITH(member, calls) CAIRN_DETAIL_ANY_FIELD_NAME(member) calls
#define CAIRN_DETAIL_ANY_FIELD_MARKED(marked) CAIRN_DETAIL_ANY_FIELD_WITH marked
#define CAIRN_DETAIL_ANY_FIELD_SETTING(call)
#define CAIRN_DETAIL_ANY_FIELD_UNSAVED(member)
#define CAIRN_DETAIL_ANY_FIELD_END(padding)
#define CAIRN_DETAIL_ANY_FIELD_EXCESS

#define CAIRN_DETAIL_CALLS_NAME(member)
#define CAIRN_DETAIL_CALLS_MARKED(marked)
#define CAIRN_DETAIL_CALLS_OPEN(...) .__VA_ARGS__
#define CAIRN_DETAIL_CALLS_SETTING(call) CAIRN_DETAIL_CALLS_OPEN call
#define CAIRN_DETAIL_CALLS_UNSAVED(member) .unsaved([]<class CairnClass>(::cairn::Tag<CairnClass>) {                   \
        using ::cairn::detail::Listed, ::cairn::detail::Unsaved;                                                       \
        if constexpr (requires { &CairnClass::member; }) return &CairnClass::member;                                   \
        else return Unsaved<Listed<CairnClass, decltype(CairnClass::member)>, ::std::nullptr_t>{#member, nullptr};     \
    }(::cairn::Tag<CairnType>{}))
#define CAIRN_DETAIL_CALLS_END(padding)
#define CAIRN_DETAIL_CALLS_EXCESS

#define CAIRN_DETAIL_QUOTED_NAME(member) , #member
#define CAIRN_DETAIL_QUOTED_MARKED(marked) , CAIRN_DETAIL_TEXT marked
#define CAIRN_DETAIL_QUOTED_SETTING(call)
#define CAIRN_DETAIL_QUOTED_UNSAVED(member) , #member
#define CAIRN_DETAIL_QUOTED_END(padding)
#define CAIRN_DETAIL_QUOTED_EXCESS

#define CAIRN_DETAIL_REFUSE_NAME(member)
#define CAIRN_DETAIL_REFUSE_MARKED(marked)
#define CAIRN_DETAIL_REFUSE_SETTING(call)
#define CAIRN_DETAIL_REFUSE_UNSAVED(member)
#define CAIRN_DETAIL_REFUSE_END(padding)
#define CAIRN_DETAIL_REFUSE_EXCESS static_assert(::cairn::detail::never<CairnType>, CAIRN_DETAIL_TOO_MANY_NAMES);

#define CAIRN_DETAIL_IS_CUT_NAME(member)
#define CAIRN_DETAIL_IS_CUT_MARKED(marked)
#define CAIRN_DETAIL_IS_CUT_SETTING(call)
#define CAIRN_DETAIL_IS_CUT_UNSAVED(member)
#define CAIRN_DETAIL_IS_CUT_END(padding)
#define CAIRN_DETAIL_IS_CUT_EXCESS || true

#define CAIRN_DETAIL_OWN_CONSTRUCTOR() .factory(::cairn::detail::own_constructor(                                      \
    []<class CairnClass>(::cairn::Tag<CairnClass>) -> decltype(CairnClass()) { return CairnClass(); }))

// `first` gives the calls that come before those of the list.
#define CAIRN_DETAIL_DESCRIPTION(make, part, first, ...)                                                               \
    make(::cairn::detail::ListStart{} CAIRN_DETAIL_EACH(part, __VA_ARGS__)) first()                                    \
        CAIRN_DETAIL_EACH(CAIRN_DETAIL_CALLS, __VA_ARGS__)                                                             \
        .named(::cairn::detail::unqualified(CAIRN_DETAIL_TYPE_TEXT(__VA_ARGS__)))

#define CAIRN_DETAIL_DESCRIBE(make, part, first, ...)                                                                  \
    constexpr auto cairn_describe(::cairn::Tag<CAIRN_DETAIL_TYPE(__VA_ARGS__)>) {                                      \
        using CairnType [[maybe_unused]] = CAIRN_DETAIL_TYPE(__VA_ARGS__);                                             \
        CAIRN_DETAIL_EACH(CAIRN_DETAIL_REFUSE, __VA_ARGS__)                                                            \
        return CAIRN_DETAIL_DESCRIPTION(make, part, first, __VA_ARGS__);                                               \
    }                                                                                                                  \
    static_assert(true)

#define CAIRN_DETAIL_DESCRIBE_SOME(first, ...)                                                                         \
    CAIRN_DETAIL_DESCRIBE(::cairn::detail::listed_fields, CAIRN_DETAIL_FIELD, first, __VA_ARGS__)

#define CAIRN_DETAIL_DESCRIBE_ALL(...)                                                                                 \
    constexpr auto cairn_describe(::cairn::Tag<CAIRN_DETAIL_TYPE(__VA_ARGS__)>) {                                      \
        using CairnType = CAIRN_DETAIL_TYPE(__VA_ARGS__);                                                              \
        CAIRN_DETAIL_EACH(CAIRN_DETAIL_REFUSE, __VA_ARGS__)                                                            \
        constexpr ::std::string_view cairn_names[]{"" CAIRN_DETAIL_EACH(CAIRN_DETAIL_QUOTED, __VA_ARGS__)};            \
        constexpr bool cairn_is_cut = false CAIRN_DETAIL_EACH(CAIRN_DETAIL_IS_CUT, __VA_ARGS__);                       \
        auto cairn_fields = CAIRN_DETAIL_DESCRIPTION(::cairn::detail::listed_fields, CAIRN_DETAIL_ANY_FIELD,           \
                                                     CAIRN_DETAIL_NOTHING, __VA_ARGS__);                               \
        constexpr bool cairn_is_whole = ::cairn::detail::are_all_different(cairn_names) &&                             \
            ::cairn::detail::describes_all_members<CairnType>(::cairn::detail::ListedIn<decltype(cairn_fields)>());    \
        static_assert(::std::is_aggregate_v<CairnType> && (cairn_is_whole || ::cairn::detail::Countable<CairnType>),   \
            CAIRN_DETAIL_TYPE_TEXT(__VA_ARGS__) " or its base has a constructor, a virtual function or a private "     \
            "member, so its members cannot be counted. Use CAIRN_FIELDS, or cairn::fields() for bit-fields.");         \
        static_assert(cairn_is_whole || cairn_is_cut || !::cairn::detail::Countable<CairnType>,                        \
            CAIRN_DETAIL_TYPE_TEXT(__VA_ARGS__) " has a member that CAIRN_ALL_FIELDS does not list exactly once. "     \
            "Add it, or add CAIRN_UNSAVED(member). For those of a base, add CAIRN_BASE(Base).");                       \
        cairn_fields.is_checked = true;                                                                                \
        return cairn_fields;                                                                                           \
    }                                                                                                                  \
    static_assert(true)
// clang-format on
