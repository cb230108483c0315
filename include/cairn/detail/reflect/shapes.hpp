#pragma once

#include <cairn/detail/reflect/description/container_bases.hpp>
#include <cairn/detail/reflect/state/decoder.hpp>
#include <cairn/detail/reflect/state/encoder.hpp>
#include <cairn/detail/reflect/state/matching.hpp>
#include <cairn/detail/ticks.hpp>
#include <cairn/enums.hpp>
#include <cairn/variants.hpp>

#include <iterator>
#include <memory>
#include <optional>
#include <queue>
#include <stack>
#include <variant>

// Sorts C++ types by how they are stored. Containers are known by what they can do, so look-alikes work too.
namespace cairn::detail {

/// `Adapter`s for standard types. They add `is_repeatable`: converting twice is cheap, and gives the same.
/// One that stands for a stored value of the game's also has `current`, which gives that.
template <class T>
struct StandardAdapter {};

template <class T>
concept UserAdapted = requires { &Adapter<T>::to_stored; } || requires { &Adapter<T>::from_stored; };

template <class T>
using AdapterOf = std::conditional_t<UserAdapted<T>, Adapter<T>, StandardAdapter<T>>;

template <class T>
concept Range = requires(T& range) { std::begin(range) != std::end(range); };

template <class T>
struct ElementType {
    using Type = std::remove_cvref_t<decltype(*std::begin(std::declval<T&>()))>;
};
template <class T>
    requires requires { typename T::value_type; }
struct ElementType<T> {
    using Type = typename T::value_type;
};
template <class T>
using ElementOf = typename ElementType<std::remove_cv_t<T>>::Type;

template <class T>
concept Text = std::is_same_v<T, std::string_view> || std::is_same_v<T, const char*> || requires(const T& text) {
    requires sizeof(*text.c_str()) == 1;
    text.size();
};

template <class T>
concept Keyed = requires { typename T::key_type; };
template <class T>
concept Unordered = Keyed<T> && !requires { typename T::key_compare; };
template <class T>
concept FixedArray = std::is_bounded_array_v<T> || (Range<T> && requires { std::tuple_size<T>::value; });
template <class T>
concept Contiguous = requires(T& range) {
    { std::data(range) } -> std::convertible_to<const ElementOf<T>*>;
    std::size(range);
};

template <class T>
concept SmartPointer = is_a<T, std::unique_ptr> || is_a<T, std::shared_ptr> || is_a<T, std::weak_ptr>;

/// A set or a map with the standard comparator or hasher.
template <class T>
concept HasDefaultOrder = is_a<typename T::key_compare, std::less> || is_a<typename T::key_compare, std::greater> ||
                          is_a<typename T::key_compare, std::owner_less> || is_a<typename T::hasher, std::hash>;

/// A set or a map that compares its pointers' addresses, and never looks at their objects.
template <class T>
concept KeyedByAddress = SmartPointer<typename T::key_type> && HasDefaultOrder<T>;

/// The type of an optional's or a smart pointer's value.
template <class T>
struct HeldType {
    using Type = std::remove_const_t<typename T::element_type>;
};
template <class T>
struct HeldType<std::optional<T>> {
    using Type = T;
};
template <class T>
using Held = typename HeldType<T>::Type;

/// A class whose pointers may lead to objects of other classes.
template <class T>
concept OpenBase = std::is_polymorphic_v<T> && !std::is_final_v<T>;

/// A class that `CAIRN_DEFINITION` has named.
template <class T>
concept Definition = requires { cairn_is_definition(Tag<T>{}); };

/// An `Untagged` or a `TaggedBy`.
template <class T>
inline constexpr bool is_foreign_variant = is_a<T, Untagged>;
template <TagId Id, class... Alternative>
inline constexpr bool is_foreign_variant<TaggedBy<Id, Alternative...>> = true;

/// One entry of a map whose keys can't be ids.
template <class Key, class Mapped>
struct KeyValue {
    Key key;
    Mapped value;
};

enum class Shape : std::uint8_t {
    scalar,
    text,
    blob,
    null,
    block,
    record,
    unknown_records,
    named_enum,
    time,
    adapted,
    structure,
    sequence,
    container_adaptor,
    map,
    optional,
    unique_pointer,
    shared_pointer,
    reference,
    definition,
    variant,
    unsupported,
};

template <class T>
constexpr Shape find_shape() {
    if constexpr (UserAdapted<T>)
        return Shape::adapted;
    else if constexpr (Scalar<T>)
        return Shape::scalar;
    else if constexpr (NamedEnum<T>)
        return Shape::named_enum;
    else if constexpr (Described<T> || is_a<T, KeyValue>)
        return Shape::structure;
    else if constexpr (requires { StandardAdapter<T>::is_repeatable; })
        return Shape::adapted;
    else if constexpr (Text<T>)
        return Shape::text;
    else if constexpr (std::is_same_v<T, std::monostate> || std::is_null_pointer_v<T>)
        return Shape::null;
    else if constexpr (std::is_same_v<T, Block> || std::is_same_v<T, View>)
        return Shape::block;
    else if constexpr (std::is_same_v<T, Record>)
        return Shape::record;
    else if constexpr (std::is_same_v<T, UnknownRecords>)
        return Shape::unknown_records;
    else if constexpr (std::is_same_v<T, Ticks> || std::is_same_v<T, Seconds>)
        return Shape::time;
    else if constexpr (is_a<T, std::queue> || is_a<T, std::stack> || is_a<T, std::priority_queue>)
        return Shape::container_adaptor;
    else if constexpr (is_a<T, std::optional>)
        return Shape::optional;
    else if constexpr (is_a<T, std::unique_ptr>)
        return Shape::unique_pointer;
    else if constexpr (is_a<T, std::shared_ptr> || is_a<T, std::weak_ptr>)
        return Shape::shared_pointer;
    else if constexpr (std::is_pointer_v<T> && std::is_class_v<std::remove_pointer_t<T>>)
        return Definition<std::remove_cv_t<std::remove_pointer_t<T>>> ? Shape::definition : Shape::reference;
    else if constexpr (is_a<T, std::variant> || is_foreign_variant<T>)
        return Shape::variant;
    else if constexpr (Range<T> && requires { typename T::mapped_type; })
        return Shape::map;
    else if constexpr (Range<T>)
        return std::is_same_v<ElementOf<T>, std::byte> && !Keyed<T> ? Shape::blob : Shape::sequence;
    else if constexpr (requires { std::tuple_size<T>::value; })
        return Shape::structure;
    else
        return Shape::unsupported;
}

template <class T>
constexpr Shape checked_shape() {
    if constexpr (Described<T> && !UserAdapted<T>) refuse_lost_elements<T>();
    if constexpr (!Described<T> && !UserAdapted<T>) refuse_lost_members<T>();
    return find_shape<T>();
}

template <class T>
inline constexpr Shape shape_of = checked_shape<T>();

/// Stores one value as one record. Each specialisation has:
///
///     static void write(Encoder&, std::string_view id, const T&);
///     static Outcome read(Decoder&, const Value&, T&, const Location&);
///     static Outcome probe(Decoder&, const Value&, const Location&);       only if it may be skipped; see `probe`
template <class T, Shape = shape_of<T>>
struct Codec {
    static_assert(
        never<T>,
        "Cairn can't store this type. Describe a struct with CAIRN_ALL_FIELDS(Type, member, ...) in its own namespace, "
        "or specialise cairn::Adapter<Type> with static functions to_stored and from_stored. For glm's types or a "
        "random engine, include <cairn/glm.hpp> or <cairn/random.hpp>. Pointers to anything but a class, wchar_t and "
        "long double are never stored.");

    // These keep further errors from burying that one.
    static void write(Encoder& /*encoder*/, std::string_view /*id*/, const T& /*value*/) {}
    static Outcome read(Decoder& /*decoder*/, const Value& /*from*/, T& /*value*/, const Location& /*location*/) {
        return Outcome::failed;
    }
};

/// A raw pointer, which is stored as the key of its object.
template <class T>
concept StoredAsKey = shape_of<T> == Shape::reference || shape_of<T> == Shape::definition;

template <class T>
inline constexpr bool has_null_alternative = false;
template <class... Alternative>
inline constexpr bool has_null_alternative<Untagged<Alternative...>> = ((shape_of<Alternative> == Shape::null) || ...);

template <class T>
concept Nullable =
    shape_of<T> == Shape::optional || shape_of<T> == Shape::unique_pointer || shape_of<T> == Shape::shared_pointer ||
    shape_of<T> == Shape::null || StoredAsKey<T> || has_null_alternative<T>;

template <class T>
constexpr void refuse_nested_null() {
    static_assert(!Nullable<T>, "An optional or a pointer directly inside another would store two kinds of null alike. "
                                "Drop one, or put a struct between them.");
}

} // namespace cairn::detail
