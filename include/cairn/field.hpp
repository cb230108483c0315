#pragma once

#include <cairn/detail/reflect/description/callback.hpp>
#include <cairn/detail/reflect/description/field_notes.hpp>
#include <cairn/detail/reflect/description/member_count.hpp>

// One entry of a struct's description.
namespace cairn {

class AutoKey;
class UnknownRecords;

/// `Access` is how the value is reached: a pointer to the member, or a getter and a setter.
/// Each function returns a changed copy.
template <class Class, class Member, class Access = Member Class::*>
struct Field {
    using MemberType = Member;

    detail::FieldInfo info;
    Access member;
    detail::FieldNotes notes{};

    /// Ids that earlier versions stored this field under. Each call adds to them, up to eight in all.
    template <std::same_as<char>... Char>
    [[nodiscard]] constexpr Field formerly(const Char*... ids) const {
        Field changed = *this;
        changed.info.ids = info.ids.formerly({ids...});
        return changed;
    }
    /// Makes its absence an error, where otherwise the member keeps its default.
    [[nodiscard]] constexpr Field required() const {
        Field changed = *this;
        changed.info.is_required = true;
        return changed;
    }
    /// Lets raw pointers lead to objects of this class, and stores each pointer as its object's value of this field,
    /// which must be stored as an integer or a string. An object that is pointed to must not share that value with
    /// another that the pointer could lead to.
    [[nodiscard]] constexpr Field as_key() const {
        Field changed = *this;
        changed.info.is_key = true;
        return changed;
    }
    /// For an array of char, or an array of those: stores the text before the NUL, which must be there.
    [[nodiscard]] constexpr Field as_text() const {
        Field changed = *this;
        changed.info.chars = detail::Chars::text;
        return changed;
    }
    /// For a member that is or holds arrays of char: stores every char, whatever it is.
    [[nodiscard]] constexpr Field as_bytes() const {
        Field changed = *this;
        changed.info.chars = detail::Chars::bytes;
        return changed;
    }

    // The others go into the schema, for checks and tools. Only a `Content` enforces them in a load.

    /// What the field means, for those who edit it.
    [[nodiscard]] constexpr Field description(const char* text) const {
        Field changed = *this;
        changed.notes.description = text;
        return changed;
    }
    /// The legal values of a number, or of each number in a container. Both ends are included.
    template <class Least, class Most>
    [[nodiscard]] constexpr Field range(Least least, Most most) const {
        return minimum(least).maximum(most);
    }
    template <class Number>
    [[nodiscard]] constexpr Field minimum(Number least) const {
        Field changed = *this;
        changed.notes.minimum = detail::Bound::of(least);
        return changed;
    }
    template <class Number>
    [[nodiscard]] constexpr Field maximum(Number most) const {
        Field changed = *this;
        changed.notes.maximum = detail::Bound::of(most);
        return changed;
    }
    /// Leaves the default out of the schema, as it differs from run to run.
    [[nodiscard]] constexpr Field varying_default() const {
        Field changed = *this;
        changed.notes.has_varying_default = true;
        return changed;
    }
    /// The field that tells a sequence's elements apart, such as "name" or "info.id".
    [[nodiscard]] constexpr Field key(const char* path) const {
        Field changed = *this;
        changed.notes.key = path;
        return changed;
    }
    /// Declares a sequence to be rows of this many elements.
    [[nodiscard]] constexpr Field grid(std::uint32_t width) const {
        Field changed = *this;
        changed.notes.width = width;
        return changed;
    }
    /// The same, where another field of the struct holds the width.
    [[nodiscard]] constexpr Field grid(const char* width_field) const {
        Field changed = *this;
        changed.notes.width_field = width_field;
        return changed;
    }

    // A collection is a set of names that several files share. Only the checks of a whole project look at these three.

    /// Adds the field's string or integer to the collection, where it must not be yet. Of a map, it adds the keys.
    [[nodiscard]] constexpr Field defines(const char* collection) const {
        Field changed = *this;
        changed.notes.defines = collection;
        return changed;
    }
    /// Declares that its string or integer, or each one in its container, is in the collection, unless it is empty.
    [[nodiscard]] constexpr Field refers_to(const char* collection) const {
        Field changed = *this;
        changed.notes.refers_to = collection;
        return changed;
    }
    /// The same for the keys of a map.
    [[nodiscard]] constexpr Field keys_refer_to(const char* collection) const {
        Field changed = *this;
        changed.notes.keys_refer_to = collection;
        return changed;
    }
};

template <class Class, class Member>
constexpr Field<Class, Member> field(std::string_view id, Member Class::* member) {
    return {{{id}, false, std::is_same_v<Member, UnknownRecords>, std::is_same_v<Member, AutoKey>}, member};
}

namespace detail {
template <class Get, class Set, bool IsBitField>
struct Accessors {
    static constexpr bool is_bit_field = IsBitField;

    Get get;
    Set set;
};

template <class Get>
using GetterClass = std::remove_cvref_t<typename SignatureOf<Get>::template Parameter<0>>;
template <class Set>
using SetterValue = std::remove_cvref_t<typename SignatureOf<Set>::template Parameter<1>>;

template <class Get, class Set>
constexpr auto bit_field(std::string_view id, Get get, Set set) {
    return Field<GetterClass<Get>, SetterValue<Set>, Accessors<Get, Set, true>>{{{id}}, {get, set}};
}

CAIRN_API Error does_not_fit_bit_field();
CAIRN_API Error refused_by_setter();

/// A member that is left out on purpose. A bit-field or a reference has no `Pointer`.
template <class Counted, class Pointer>
struct Unsaved {
    std::string_view name;
    Pointer member;
};

template <class Class, class Member>
constexpr Unsaved<Listed<Class, Member>, Member Class::*> unsaved_member(Member Class::* member) {
    return {{}, member};
}
template <class Class, class Member, class Get, class Set>
constexpr Unsaved<Listed<Class, int>, std::nullptr_t>
unsaved_member(const Field<Class, Member, Accessors<Get, Set, true>>& bits) {
    return {bits.info.ids.current, nullptr};
}
template <class Counted, class Pointer>
constexpr Unsaved<Counted, Pointer> unsaved_member(Unsaved<Counted, Pointer> member) {
    return member;
}

/// What an entry of a description adds to the count of its class's members.
template <class Class, class Member>
Listed<Class, Member> listed_as(const Field<Class, Member>&);
template <class Class, class Member, class Get, class Set, bool IsBitField>
Listed<std::conditional_t<IsBitField, Class, void>, int>
listed_as(const Field<Class, Member, Accessors<Get, Set, IsBitField>>&);
template <class Counted, class Pointer>
Counted listed_as(const Unsaved<Counted, Pointer>&);
template <class Base>
SavedBase<Base> listed_as(const SavedBase<Base>&);
template <class Base>
UnsavedBase<Base> listed_as(const UnsavedBase<Base>&);
} // namespace detail

/// A field behind a getter and a setter: member functions, or lambdas that take the object first. The getter's value
/// is copied, and may be asked for more than once. The setter is called only where the field is stored, with a value
/// that fits its parameter. It may return a `Status` or a `bool` to refuse.
template <class Get, class Set>
constexpr auto field(std::string_view id, Get get, Set set) {
    static_assert(std::is_invocable_v<Get, const detail::GetterClass<Get>&>, "A getter must be const.");
    using Access = detail::Accessors<Get, Set, false>;
    return Field<detail::GetterClass<Get>, detail::SetterValue<Set>, Access>{{{id}}, {get, set}};
}

} // namespace cairn

// Whether a value fits a bit-field is checked after the assignment, which compilers can't know.
#if defined(__GNUC__) && !defined(__clang__)
#define CAIRN_DETAIL_NARROWING(statement)                                                                              \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wconversion\"")                                  \
        statement _Pragma("GCC diagnostic pop")
#else
#define CAIRN_DETAIL_NARROWING(statement) statement
#endif

/// The `Field` of a bit-field, to which there can be no pointer. A stored value that doesn't fit is an error.
#define CAIRN_BIT_FIELD(Type, member)                                                                                  \
    ::cairn::detail::bit_field(                                                                                        \
        #member, [](const Type& cairn_object) { return cairn_object.member; },                                         \
        [](::std::add_lvalue_reference_t<Type> cairn_object,                                                           \
           decltype(cairn_object.member) cairn_value) -> ::cairn::Result<void> {                                       \
            const auto cairn_before = cairn_object.member;                                                             \
            CAIRN_DETAIL_NARROWING(cairn_object.member = cairn_value;)                                                 \
            if (cairn_object.member == cairn_value) return {};                                                         \
            CAIRN_DETAIL_NARROWING(cairn_object.member = cairn_before;)                                                \
            return ::cairn::detail::does_not_fit_bit_field();                                                          \
        })
