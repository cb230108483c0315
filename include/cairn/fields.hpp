#pragma once

#include <cairn/block.hpp>
#include <cairn/detail/reflect/callback.hpp>
#include <cairn/detail/reflect/each.hpp>
#include <cairn/detail/reflect/names.hpp>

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

template <class Class, class Member>
struct Field {
    using MemberType = Member;

    detail::FieldInfo info;
    Member Class::* member;

    /// Ids that earlier versions stored this field under. Each call adds to them, up to eight in all.
    template <std::same_as<char>... Char>
    [[nodiscard]] constexpr Field formerly(const Char*... ids) const {
        return {{info.ids.formerly({ids...}), info.is_required, info.holds_unknown}, member};
    }
    /// Makes its absence an error, where otherwise the member keeps its default.
    [[nodiscard]] constexpr Field required() const { return {{info.ids, true, info.holds_unknown}, member}; }
};

template <class Class, class Member>
constexpr Field<Class, Member> field(std::string_view id, Member Class::* member) {
    return {{{id}, false, std::is_same_v<Member, UnknownRecords>}, member};
}

namespace detail {
struct NoHook {};

template <class First, class Second>
struct TwoHooks {
    First first;
    Second second;
};

template <auto Step>
Status run_step(Node& tree, const Context& context) {
    return call_in_context(context, Step, tree);
}

template <auto... Steps>
inline constexpr std::array<MigrationStep, sizeof...(Steps)> migration_steps{&run_step<Steps>...};
} // namespace detail

/// A struct's description. Each function returns a changed copy.
template <class Hook, class... Each>
struct Fields {
    detail::Cells<std::index_sequence_for<Each...>, Each...> cells;
    Hook hook{};
    detail::Names names{};
    detail::Schema versions{};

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

    /// Puts the fields and the hook of a described base class before these.
    template <class Base>
    [[nodiscard]] constexpr auto inherits() const {
        constexpr auto base = cairn_describe(Tag<Base>{});
        static_assert(base.versions.version == 0,
                      "A base's fields are stored among the derived struct's, which has only one "
                      "schema version. Declare it there, or make the base a member.");
        return after(base, base.cells, cells);
    }

    /// Called once the fields are read: a member function, or a function that takes the object first. It may take one
    /// object of the context by reference, and may return a `Status`. The object is where it will stay, except in a
    /// set, in a map's key, and behind an adapter.
    template <class Function>
    [[nodiscard]] constexpr auto after_load(Function function) const {
        return Fields<detail::TwoHooks<Hook, Function>, Each...>{cells, {hook, function}, names, versions};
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
            versions};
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

template <class Object, class Visit, std::size_t... Index, class... Each>
constexpr void visit_fields(Object& object, Visit& visit, const Cells<std::index_sequence<Index...>, Each...>& cells) {
    [[maybe_unused]] const auto visit_one = [&]<class Member, class Class>(const Field<Class, Member>& one) {
        if constexpr (!std::is_same_v<Member, UnknownRecords>) visit(one.info.ids.current, object.*one.member);
    };
    (visit_one(static_cast<const Cell<Index, Each>&>(cells).item), ...);
}
} // namespace detail

/// Calls `visit(id, member)` for each field, in order.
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

#define CAIRN_DETAIL_FIELD(member) ::cairn::field(#member, &CairnType::member)
#define CAIRN_DETAIL_DESCRIBE(make, part, ...)                                                                         \
    constexpr auto cairn_describe(::cairn::Tag<CAIRN_DETAIL_EXPAND(CAIRN_DETAIL_FIRST(__VA_ARGS__, ~))>) {             \
        using CairnType [[maybe_unused]] = CAIRN_DETAIL_EXPAND(CAIRN_DETAIL_FIRST(__VA_ARGS__, ~));                    \
        return make(CAIRN_DETAIL_EACH(part, __VA_ARGS__))                                                              \
            .named(::cairn::detail::unqualified(CAIRN_DETAIL_EXPAND(CAIRN_DETAIL_TEXT(__VA_ARGS__, ~))));              \
    }                                                                                                                  \
    static_assert(true)

/// `CAIRN_FIELDS(Type, member...)` describes up to 64 members, each stored under its own name.
#define CAIRN_FIELDS(...) [[maybe_unused]] CAIRN_DETAIL_DESCRIBE(::cairn::fields, CAIRN_DETAIL_FIELD, __VA_ARGS__)

/// The same inside the class, for private members and templates.
#define CAIRN_FRIEND_FIELDS(...)                                                                                       \
    [[maybe_unused]] friend CAIRN_DETAIL_DESCRIBE(::cairn::fields, CAIRN_DETAIL_FIELD, __VA_ARGS__)
