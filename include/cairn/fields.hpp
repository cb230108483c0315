#pragma once

#include <cairn/block.hpp>
#include <cairn/detail/reflect/description/inheritance.hpp>
#include <cairn/detail/reflect/description/macros.hpp>
#include <cairn/field.hpp>

#include <compare>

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

/// List a member of this type among the fields, and raw pointers may lead to objects of that class. Use it for a class
/// that has no name or number of its own to be its key.
///
/// The first save of an object gives it a number that no other in the document has, and later saves and loads keep
/// that. So a save may change the key of a const object, and two threads must not save one new object at once.
class AutoKey {
public:
    constexpr AutoKey() = default;
    /// A copy has the same number, until a save finds it in one document with its original.
    constexpr AutoKey(const AutoKey& original) : number_(original.number_), generation_(original.generation_ + 1) {}
    constexpr AutoKey& operator=(const AutoKey& original) {
        if (this != &original) *this = AutoKey(original);
        return *this;
    }
    constexpr AutoKey(AutoKey&&) = default;
    constexpr AutoKey& operator=(AutoKey&&) = default;
    ~AutoKey() = default;

    /// 0 until the object is saved or loaded.
    [[nodiscard]] std::uint32_t number() const { return number_; }

    /// All are equal, as a key is no part of its object's value.
    friend constexpr bool operator==(const AutoKey& /*a*/, const AutoKey& /*b*/) { return true; }
    friend constexpr auto operator<=>(const AutoKey& /*a*/, const AutoKey& /*b*/) {
        return std::strong_ordering::equal;
    }

private:
    friend struct detail::Access;

    mutable std::uint32_t number_ = 0;
    /// How many times over it is a copy.
    std::uint32_t generation_ = 0;
};

namespace detail {
struct NoFactory {};

/// Calls a default constructor with the rights of a friend, if there is one.
template <class Call>
struct OwnConstructor {
    Call call;
};
template <class Call>
constexpr OwnConstructor<Call> own_constructor(Call call) {
    return {call};
}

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

/// What the fields and the declarations of a description add to the count of members.
template <class Indices, class... Each, class Others, class... Declared>
TypeList<decltype(listed_as(std::declval<Each>()))..., decltype(listed_as(std::declval<Declared>()))...>
listed_in(const Cells<Indices, Each...>& cells, const Cells<Others, Declared...>& declared);

template <class T, class... Each>
constexpr bool describes_all_members(TypeList<Each...> /*listed*/) {
    return lists_only_its_own<T, Each...>();
}

template <class Description>
using ListedIn = decltype(listed_in(std::declval<Description>().cells, std::declval<Description>().declared));

/// The parts of a description that don't change its type.
struct StructSettings {
    Names names{};
    Versions versions{};
    RetiredIds retired_ids{};
    bool ignores_unknown = false;
    bool is_save_only = false;
    /// Whether its members have been counted already.
    bool is_checked = false;
};

template <class Entry>
constexpr auto member_of(const Entry& entry) {
    if constexpr (requires { entry.member; }) {
        return entry.member;
    } else {
        return nullptr;
    }
}

template <class Description>
constexpr void refuse_repeats_in(const Description& described) {
    with_items(joined(described.cells, described.declared),
               [](const auto&... entry) { refuse_repeats(member_of(entry)...); });
}
} // namespace detail

/// A struct's description. Each function returns a changed copy. For an aggregate, each member must be a field, or be
/// declared as unsaved. The same goes for the fields of a base class that has a description.
template <class Hook, class Factory, class Declared, class... Each>
struct Fields : detail::StructSettings {
    detail::CellsOf<Each...> cells;
    /// Its unsaved members and its bases.
    Declared declared{};
    Hook hook{};
    Factory make{};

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

    /// Lets the struct be saved although it can't be loaded, as where it has views or const members.
    [[nodiscard]] constexpr Fields save_only() const {
        Fields changed = *this;
        changed.is_save_only = true;
        return changed;
    }

    /// Declares members that aren't saved, or are saved through a getter: each as `&T::member`, or as a
    /// `CAIRN_BIT_FIELD`.
    template <class... Member>
    [[nodiscard]] constexpr auto unsaved(Member... members) const {
        return declaring(detail::unsaved_member(members)...);
    }

    /// The same, and it stops the compiler right here unless `T` is an aggregate whose members are all accounted for.
    template <class T, class... Member>
    [[nodiscard]] constexpr auto checked(Member... members) const {
        auto all = unsaved(members...);
        constexpr bool is_whole = detail::describes_all_members<T>(detail::ListedIn<decltype(all)>());
        static_assert(
            std::is_aggregate_v<T> && (is_whole || detail::Countable<T>),
            "The members of this class can't be counted, as it or a base is no aggregate. Leave out .checked().");
        static_assert(is_whole || !detail::Countable<T>,
                      "This struct has a member that is neither among its fields nor passed to .checked() as unsaved.");
        detail::refuse_repeats_in(all);
        all.is_checked = true;
        return all;
    }

    /// Puts the fields and the hooks of a described base class before these. The base keeps its own schema version,
    /// which is stored under its name. A virtual base that several bases share is saved once.
    template <class Base>
    [[nodiscard]] constexpr auto inherits() const {
        if constexpr (requires { cairn_describe(Tag<Base>{}).cells; }) {
            constexpr auto base = cairn_describe(Tag<Base>{});
            static_assert(base.versions.version == 0 || !base.names.current.empty(),
                          "A base's schema version is stored under its name. Add .named(\"...\") to its description.");
            auto bases = detail::with_saved_bases<Base>(base.declared);
            using Bases = decltype(bases);
            auto both = rebuilt(
                joined(detail::new_fields<Base, Declared>(bases), cells),
                joined(detail::without<Bases>(declared), bases),
                detail::in_turn(detail::hook_of_base<Base>(base.hook), detail::without_hooks_of<Bases>(hook)), make);
            both.retired_ids.add(base.retired_ids.all());
            both.ignores_unknown = ignores_unknown || base.ignores_unknown;
            both.is_save_only = is_save_only || base.is_save_only;
            return both;
        } else {
            static_assert(detail::never<Base>, "This base has no description. Describe it before its subclass, or "
                                               "if it has nothing to save, name it with CAIRN_UNSAVED_BASE.");
            return *this;
        }
    }

    /// Declares a base class whose members aren't saved. Pointers to that base can still lead to this class.
    template <class Base>
    [[nodiscard]] constexpr auto unsaved_base() const {
        auto changed = declaring(detail::UnsavedBase<Base>());
        constexpr bool lists_its_fields =
            (std::is_base_of_v<typename decltype(detail::listed_as(std::declval<Each>()))::Owner, Base> || ...);
        // A placeholder that has stood in for this class has saved the base's version.
        if constexpr (!lists_its_fields && requires { requires cairn_describe(Tag<Base>{}).versions.version != 0; })
            changed.retired_ids.add(std::array{detail::base_version_id<Base>.data()});
        return changed;
    }

    /// Called once the fields are read and all pointers are set: a member function, or a function that takes the
    /// object first. It may take one object of the context by reference, and may return a `Status`. The object is where
    /// it will stay, except in a set, a map's key or a flat map, behind an adapter or a setter, and in `for_each`.
    template <class Function>
    [[nodiscard]] constexpr auto after_load(Function function) const {
        return rebuilt(cells, declared, detail::in_turn(hook, function), make);
    }

    /// Makes the objects that a load then fills, in place of the default constructor. `function` returns one by value,
    /// and may take one object of the context by reference.
    template <class Function>
    [[nodiscard]] constexpr auto factory(Function function) const {
        return rebuilt(cells, declared, hook, function);
    }

private:
    template <class... More>
    [[nodiscard]] constexpr auto declaring(More... more) const {
        return rebuilt(cells, joined(declared, detail::CellsOf<More...>{{more}...}), hook, make);
    }

    template <class Indices, class... All, class NewDeclared, class NewHook, class NewFactory>
    [[nodiscard]] constexpr Fields<NewHook, NewFactory, NewDeclared, All...>
    rebuilt(const detail::Cells<Indices, All...>& all, const NewDeclared& new_declared, NewHook new_hook,
            NewFactory new_factory) const {
        return {*this, all, new_declared, new_hook, new_factory};
    }
};

template <class... Each>
constexpr Fields<detail::NoHook, detail::NoFactory, detail::CellsOf<>, Each...> fields(Each... each) {
    return {{}, {{each}...}};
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
constexpr Fields<NoHook, NoFactory, CellsOf<>, Each...> listed_fields(ListStart /*start*/, Each... each) {
    return {{}, {{each}...}};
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
/// An `ErrorCode::unknown_name` from `from_stored` is an unknown name, which a load can skip.
template <class T>
struct Adapter {};

} // namespace cairn

/// `CAIRN_FIELDS(Type, member...)` describes up to 256 members of any class, each stored under its own name. It takes
/// no bit-fields. An aggregate can't be saved or loaded while it has another member, but other classes' members can't
/// be counted.
#define CAIRN_FIELDS(...) [[maybe_unused]] CAIRN_DETAIL_DESCRIBE_SOME(CAIRN_DETAIL_NOTHING, __VA_ARGS__)
/// The same for aggregates alone, with their bit-fields. It doesn't compile once the members can't be counted.
#define CAIRN_ALL_FIELDS(...) [[maybe_unused]] CAIRN_DETAIL_DESCRIBE_ALL(__VA_ARGS__)

/// The same two inside the class, for templates, private members and a private default constructor.
#define CAIRN_FRIEND_FIELDS(...)                                                                                       \
    [[maybe_unused]] friend CAIRN_DETAIL_DESCRIBE_SOME(CAIRN_DETAIL_OWN_CONSTRUCTOR, __VA_ARGS__)
#define CAIRN_FRIEND_ALL_FIELDS(...) [[maybe_unused]] friend CAIRN_DETAIL_DESCRIBE_ALL(__VA_ARGS__)

// These markers stand in the list of any of those macros, in the place of a member's name. All but the first can be
// nested, as in `CAIRN_KEY(CAIRN_TEXT(name))`.

/// A member that isn't saved.
#define CAIRN_UNSAVED(member) (_UNSAVED, member)
/// `CAIRN_FORMERLY(coins, "gold")` stands for a member, or an enumerator, that old files have under other names.
#define CAIRN_FORMERLY(member, ...) CAIRN_DETAIL_MARK(member, .formerly(__VA_ARGS__))
/// The member that pointers to this class are stored as. See `Field::as_key`.
#define CAIRN_KEY(member) CAIRN_DETAIL_MARK(member, .as_key())
/// An array of char that holds text. See `Field::as_text`.
#define CAIRN_TEXT(member) CAIRN_DETAIL_MARK(member, .as_text())
/// An array of char that holds any bytes. See `Field::as_bytes`.
#define CAIRN_BYTES(member) CAIRN_DETAIL_MARK(member, .as_bytes())

// These stand in the list too, and count among its 256 names. Each calls the function of `Fields` that it shows.

#define CAIRN_BASE(...) (_SETTING, (template inherits<__VA_ARGS__>()))
#define CAIRN_UNSAVED_BASE(...) (_SETTING, (template unsaved_base<__VA_ARGS__>()))
#define CAIRN_AFTER_LOAD(...) (_SETTING, (after_load(__VA_ARGS__)))
#define CAIRN_FACTORY(...) (_SETTING, (factory(__VA_ARGS__)))
#define CAIRN_SCHEMA(...) (_SETTING, (template schema<__VA_ARGS__>()))
#define CAIRN_RETIRED(...) (_SETTING, (retired(__VA_ARGS__)))
#define CAIRN_IGNORE_UNKNOWN (_SETTING, (ignore_unknown()))
#define CAIRN_SAVE_ONLY (_SETTING, (save_only()))
