#pragma once

#include <cairn/detail/function_ref.hpp>
#include <cairn/detail/reflect/codecs/foreign_variants.hpp>
#include <cairn/detail/reflect/description/enum_table.hpp>

// What a type stores, as plain data from which the compiled half of the library writes a schema.
namespace cairn::detail {

template <class T>
struct Pointee;

struct TypeInfo;
/// A type's parts are found through functions, as a type may hold itself.
using GetTypeInfo = TypeInfo (*)();

/// What a registry holds. It borrows the names.
struct Subclasses {
    struct Class {
        std::string_view name;
        GetTypeInfo type;
    };
    struct Renaming {
        std::string_view former;
        std::string_view current;
    };

    std::vector<Class> each{};
    std::vector<Renaming> renamed{};
    bool has_placeholder = false;
};

/// Is given a field's number, and what writes its default as one record.
using TakeDefault = FunctionRef<void(std::size_t, FunctionRef<void(Encoder&)>)>;

struct TypeInfo {
    enum class Kind : std::uint8_t {
        scalar,
        bit_field,
        text,
        blob,
        null,
        block,
        any,
        duration,
        bitset,
        random_engine,
        enumeration,
        adapted,
        sequence,
        array,
        set,
        map,
        multimap,
        optional,
        shared,
        weak,
        tuple,
        structure,
        variant,
        either,
        base,
    };

    Kind kind = Kind::any;
    TypeKey key{};
    /// The declared name, if there is one.
    std::string_view name{};
    /// The elements, the key and the value, the fields or the alternatives.
    std::span<const GetTypeInfo> parts{};
    /// The most elements, bytes or bits.
    std::optional<std::size_t> capacity{};
    Type number = Type::null;
    Tick tick{};
    int engine_bits = 0;

    const EnumInfo* enumerators = nullptr;
    std::span<const Names> alternatives{};
    std::string_view tag = type_id;
    const StructInfo* fields = nullptr;
    std::span<const FieldNotes> notes{};
    void (*defaults)(TakeDefault take) = nullptr;
    Result<Subclasses> (*subclasses)(const Context& context) = nullptr;
};

template <class T>
TypeInfo type_info();

template <class... Part>
std::span<const GetTypeInfo> type_infos(TypeList<Part...> /*parts*/) {
    static constexpr std::array<GetTypeInfo, sizeof...(Part)> all{&type_info<std::remove_cv_t<Part>>...};
    return all;
}

template <class T>
concept IsProperty = requires { T::accessors.get; };

/// Whether writing a `T` calls none of the game's adapters, which may not expect a value that was never set. A point
/// in time is left out too, as its default is often the present.
template <class T, int Levels = 4>
constexpr bool is_plain_data() {
    if constexpr (Levels == 0 || UserAdapted<T> || requires { typename T::clock; } || SmartPointer<T> ||
                  StoredAsKey<T> || shape_of<T> == Shape::unknown_records) {
        return false;
    } else if constexpr (shape_of<T> == Shape::adapted && !IsProperty<T> && !requires { typename T::value_type; }) {
        return StandardAdapter<T>::is_repeatable;
    } else {
        return
            []<class... Part>(TypeList<Part...>) { return (is_plain_data<Part, Levels - 1>() && ...); }(all_parts<T>());
    }
}

/// It is used only for aggregates, as a constructor may leave members unset, or have side effects.
template <class T>
void visit_defaults(TakeDefault take) {
    const auto object = std::make_unique<const T>();
    Members<T>::apply(*object, [&]<class... Member>(const Member&... member) {
        std::size_t field = 0;
        [[maybe_unused]] const auto visit = [&]<class One>([[maybe_unused]] const One& value) {
            if constexpr (is_plain_data<One>()) take(field, [&](Encoder& out) { Codec<One>::write(out, {}, value); });
            ++field;
        };
        (visit(member), ...);
    });
}

template <std::size_t... Index, class... Each>
constexpr std::array<FieldNotes, sizeof...(Each)> notes_of(const Cells<std::index_sequence<Index...>, Each...>& cells) {
    return {static_cast<const Cell<Index, Each>&>(cells).item.notes...};
}

template <class T>
void describe_struct(TypeInfo& info) {
    static constexpr auto notes = notes_of(description<T>.cells);
    info.kind = TypeInfo::Kind::structure;
    info.fields = &Members<T>::info;
    info.notes = notes;
    if constexpr (std::is_aggregate_v<T> && std::is_default_constructible_v<T>) info.defaults = visit_defaults<T>;
}

/// The width is found by trying ever larger values.
template <class Owner, std::size_t Index, class Each>
void describe_bit_field(TypeInfo& info, const Property<Owner, Index, Each>* /*type*/) {
    using Number = typename Each::MemberType;
    const auto object = std::make_unique<Owner>();
    const auto fits = [&](int bit) {
        return Property<Owner, Index, Each>::accessors.set(*object, static_cast<Number>(std::uint64_t{1} << bit));
    };
    int digits = 0;
    while (digits < std::numeric_limits<Number>::digits && fits(digits)) ++digits;
    info.kind = TypeInfo::Kind::bit_field;
    info.number = stored_type<Number>;
    info.capacity = static_cast<std::size_t>(digits) + (std::is_signed_v<Number> ? 1 : 0);
}

template <class T>
concept IntegerBitField =
    IsProperty<T> && decltype(T::accessors)::is_bit_field && Scalar<typename T::Value> &&
    (stored_type<typename T::Value> > Type::character) && requires(T property) {
        requires std::is_default_constructible_v<std::remove_pointer_t<decltype(property.object)>>;
    };

template <class T>
void describe_adapted(TypeInfo& info) {
    if constexpr (!UserAdapted<T> && requires { StandardAdapter<T>::tick; }) {
        info.kind = TypeInfo::Kind::duration;
        info.number = stored_type<typename T::rep>;
        info.tick = StandardAdapter<T>::tick;
    } else if constexpr (!UserAdapted<T> && requires { StandardAdapter<T>::bit_count; }) {
        info.kind = TypeInfo::Kind::bitset;
        info.capacity = StandardAdapter<T>::bit_count;
    } else if constexpr (!UserAdapted<T> && requires { StandardAdapter<T>::output_bits; }) {
        info.kind = TypeInfo::Kind::random_engine;
        info.capacity = StandardAdapter<T>::stored_count();
        info.engine_bits = StandardAdapter<T>::output_bits;
    } else if constexpr (IntegerBitField<T>) {
        describe_bit_field(info, static_cast<const T*>(nullptr));
    } else if constexpr (AdaptsForReading<AdapterOf<T>, T>) {
        info.kind = TypeInfo::Kind::adapted;
        info.parts = type_infos(TypeList<ReadAs<T>>{});
    } else {
        info.kind = TypeInfo::Kind::adapted;
        info.parts = type_infos(TypeList<WrittenAs<T>>{});
    }
}

/// Nothing for a container that grows, whose `max_size` differs between systems.
template <class T>
std::optional<std::size_t> fixed_capacity() {
    if constexpr (std::is_bounded_array_v<T>) {
        return std::extent_v<T>;
    } else if constexpr (FixedArray<T>) {
        return std::tuple_size_v<T>;
    } else if constexpr (std::is_default_constructible_v<T> &&
                         requires(const T& any) { any.capacity() == any.max_size(); }) {
        const auto empty = std::make_unique<const T>();
        if (empty->capacity() == empty->max_size()) return static_cast<std::size_t>(empty->capacity());
    }
    return std::nullopt;
}

/// Two `unique_ptr`s are never the same key, whatever they point to.
template <class T>
concept HasUniqueKeys =
    !is_a<typename T::key_type, std::unique_ptr> &&
    requires(T& container, typename T::value_type entry) { container.insert(std::move(entry)).second; };

template <class T>
constexpr TypeInfo::Kind kind_of_sequence() {
    if (FixedArray<T>) return TypeInfo::Kind::array;
    return HasUniqueKeys<T> ? TypeInfo::Kind::set : TypeInfo::Kind::sequence;
}

template <class T>
void describe_range(TypeInfo& info) {
    using Kind = TypeInfo::Kind;
    info.capacity = fixed_capacity<T>();
    if constexpr (shape_of<T> == Shape::map) {
        info.kind = HasUniqueKeys<T> ? Kind::map : Kind::multimap;
        info.parts = type_infos(all_parts<T>());
    } else if constexpr (shape_of<T> == Shape::sequence) {
        info.kind = kind_of_sequence<T>();
        info.parts = type_infos(all_parts<T>());
    } else {
        info.kind = shape_of<T> == Shape::text ? Kind::text : Kind::blob;
    }
}

/// Stands for whichever class a pointer to `Base` leads to.
template <class Base>
TypeInfo base_info() {
    TypeInfo info{TypeInfo::Kind::base, type_key<Pointee<Base>>(), short_type_name(name_of_type<Base>())};
    info.subclasses = Pointee<Base>::subclasses;
    return info;
}

template <class T>
constexpr TypeInfo::Kind kind_of_nullable() {
    if (is_a<T, std::shared_ptr>) return TypeInfo::Kind::shared;
    return is_a<T, std::weak_ptr> ? TypeInfo::Kind::weak : TypeInfo::Kind::optional;
}

template <class T>
void describe_nullable(TypeInfo& info) {
    info.kind = kind_of_nullable<T>();
    if constexpr (SmartPointer<T> && OpenBase<Held<T>>) {
        static constexpr std::array<GetTypeInfo, 1> base{&base_info<Held<T>>};
        info.parts = base;
    } else {
        info.parts = type_infos(TypeList<Held<T>>{});
    }
}

template <class T>
void describe_variant(TypeInfo& info) {
    info.kind = is_a<T, Untagged> ? TypeInfo::Kind::either : TypeInfo::Kind::variant;
    info.parts = type_infos(inline_parts<T>());
    if constexpr (requires { Codec<T>::names; }) info.alternatives = Codec<T>::names;
    if constexpr (requires { Codec<T>::tag; }) info.tag = Codec<T>::tag;
}

template <class T>
TypeInfo type_info() {
    using Kind = TypeInfo::Kind;
    constexpr Shape shape = shape_of<T>;
    TypeInfo info{.key = type_key<T>()};
    if constexpr (Described<T> || NamedEnum<T>) info.name = description<T>.names.current;

    if constexpr (shape == Shape::scalar) {
        info.kind = Kind::scalar;
        info.number = stored_type<T>;
    } else if constexpr (shape == Shape::text || shape == Shape::blob || shape == Shape::sequence ||
                         shape == Shape::map) {
        describe_range<T>(info);
    } else if constexpr (shape == Shape::named_enum) {
        info.kind = Kind::enumeration;
        info.enumerators = &EnumTable<T>::info;
    } else if constexpr (shape == Shape::adapted) {
        describe_adapted<T>(info);
    } else if constexpr (shape == Shape::container_adaptor) {
        info.kind = Kind::adapted;
        info.parts = type_infos(all_parts<T>());
    } else if constexpr (shape == Shape::structure) {
        info.kind = Kind::tuple;
        info.parts = type_infos(typename Members<T>::Types{});
        if constexpr (Described<T>) describe_struct<T>(info);
    } else if constexpr (shape == Shape::variant) {
        describe_variant<T>(info);
    } else if constexpr (shape == Shape::optional || SmartPointer<T>) {
        describe_nullable<T>(info);
    } else if constexpr (StoredAsKey<T>) {
        if constexpr (has_one_type_of_key<T>()) {
            info.kind = Kind::optional;
            info.parts = type_infos(TypeList<typename Codec<T>::Stored>{});
        } else {
            static_assert(sizeof(Codec<T>) != 0, "Codec checks the type.");
        }
    } else if constexpr (shape == Shape::null) {
        info.kind = Kind::null;
    } else if constexpr (shape == Shape::block) {
        info.kind = Kind::block;
    } else {
        static_assert(sizeof(Codec<T>) != 0, "Codec says why a type can't be stored.");
        info.kind = Kind::any;
    }
    return info;
}

} // namespace cairn::detail
