#pragma once

#include <cairn/detail/reflect/codecs/adapted.hpp>
#include <cairn/detail/reflect/codecs/structs.hpp>

// Values that carry their type's name: a variant's alternatives, and objects behind a pointer to their base.
namespace cairn::detail {

template <class T>
CAIRN_NOINLINE void write_tagged(Encoder& encoder, std::string_view id, std::string_view name, const T& value) {
    if (!encoder.out.open(id, Type::list)) return;
    encoder.out.string(type_id, name);
    if constexpr (FieldsFollowTag<T>) {
        FieldsWriter<T>::write(encoder, value);
    } else {
        Codec<T>::write(encoder, value_id, value);
    }
    encoder.out.close();
}

/// `from` is a list that has a `$type`.
template <class T>
CAIRN_NOINLINE Outcome read_tagged(Decoder& decoder, const Value& from, T& value, const Location& location) {
    if constexpr (FieldsFollowTag<T>) {
        return FieldsReader<T>::read(decoder, from.bytes.subspan(1), value, location);
    } else {
        Value content;
        if (!find_tagged(decoder, from, value_id, content, location)) return Outcome::failed;
        return Codec<T>::read(decoder, content, value, {&location, value_id});
    }
}

template <class T>
Outcome probe_tagged(Decoder& decoder, const Value& from, const Location& location) {
    if constexpr (FieldsFollowTag<T> || !may_be_skipped<T>()) {
        return probe<T>(decoder, from, location);
    } else {
        Value content;
        if (!find_tagged(decoder, from, value_id, content, location)) return Outcome::failed;
        return probe<T>(decoder, content, {&location, value_id});
    }
}

/// What a variant stores for an alternative: its declared name, or else that of what it is stored as.
template <class T>
constexpr Names stored_names() {
    constexpr Shape shape = shape_of<T>;
    if constexpr (requires { Adapter<T>::name; }) {
        return {Adapter<T>::name};
    } else if constexpr (shape == Shape::adapted) {
        return stored_names<WrittenAs<T>>();
    } else if constexpr (Described<T> || NamedEnum<T>) {
        return description<T>.names;
    } else if constexpr (shape == Shape::scalar) {
        return {type_name(stored_type<T>)};
    } else if constexpr (shape == Shape::unique_pointer || shape == Shape::shared_pointer || StoredAsKey<T>) {
        using Object = std::remove_const_t<typename std::pointer_traits<T>::element_type>;
        if constexpr (Described<Object>) {
            return description<Object>.names;
        } else {
            return {"pointer"};
        }
    } else {
        switch (shape) {
        case Shape::text: return {"string"};
        case Shape::blob: return {"blob"};
        case Shape::null: return {"null"};
        case Shape::time: return {type_name(std::is_same_v<T, Ticks> ? Type::s_int64 : Type::float64)};
        case Shape::sequence:
        case Shape::container_adaptor: return {"array"};
        case Shape::map: return {"map"};
        case Shape::optional: return {"optional"};
        case Shape::variant: return {"variant"};
        default: return {"list"};
        }
    }
}

/// Sets `index` to the alternative that the list's `$type` means. A number whose own type is gone goes to the only one
/// of its family, if any.
CAIRN_API Outcome read_alternative_name(Decoder& decoder, const Value& from, std::span<const Names> alternatives,
                                        std::size_t& index, const Location& location);
/// The same for the `$type` that all of a column's lists have. Past the last alternative if there is none.
CAIRN_API std::size_t find_alternative(std::span<const Names> alternatives, const Column& column);

/// The struct that the variant holds already, so that its unsaved members stay, or else a new `T`. Null after a
/// failure.
template <class T, class Variant>
CAIRN_INLINE T* alternative_to_fill(Decoder& decoder, Variant& value, const Location& location) {
    if constexpr (Described<T>) {
        if (T* held = std::get_if<T>(&value)) return held;
    }
    if (!is_ready_to_make<T>(decoder, location)) return nullptr;
    return emplace_new<T>(
        decoder, [&](auto&&... start) { return std::addressof(value.template emplace<T>(std::move(start)...)); });
}

template <class... Alternative>
struct Codec<std::variant<Alternative...>, Shape::variant> {
    using Variant = std::variant<Alternative...>;
    static constexpr std::array<Names, sizeof...(Alternative)> names{stored_names<Alternative>()...};

    static constexpr bool has_distinct_names() {
        for (std::size_t i = 0; i < names.size(); ++i) {
            for (std::size_t k = 0; k < i; ++k) {
                if (names[i].overlaps(names[k])) return false;
            }
            if (names[i].current.empty()) return false;
        }
        return true;
    }
    static_assert(has_distinct_names(),
                  "Each alternative of a variant needs a name of its own. Add .named(\"...\") to its "
                  "description, or wrap it in a described struct.");

    static void write(Encoder& encoder, std::string_view id, const Variant& value) {
        if (value.valueless_by_exception()) {
            encoder.out.fail(id, valueless_variant());
            return;
        }
        (write_if<Alternative>(encoder, id, value), ...);
    }

    static Outcome read(Decoder& decoder, const Value& from, Variant& value, const Location& location) {
        std::size_t index = 0;
        if (const Outcome chosen = choose(decoder, from, index, location); chosen != Outcome::done) return chosen;
        static constexpr std::array readers{&read_as<Alternative>...};
        return readers[index](decoder, from, value, location);
    }

    static Outcome probe(Decoder& decoder, const Value& from, const Location& location) {
        std::size_t index = 0;
        return choose(decoder, from, index, location);
    }

private:
    /// Finds the stored alternative, unless it or its value is skipped.
    static Outcome choose(Decoder& decoder, const Value& from, std::size_t& index, const Location& location) {
        const Outcome found = read_alternative_name(decoder, from, names, index, location);
        if (found != Outcome::done) return found;
        if constexpr ((may_be_skipped<Alternative>() || ...)) {
            static constexpr std::array probes{&probe_tagged<Alternative>...};
            if (decoder.skips_unknown()) return probes[index](decoder, from, location);
        }
        return Outcome::done;
    }

    template <class T>
    CAIRN_INLINE static void write_if(Encoder& encoder, std::string_view id, const Variant& value) {
        constexpr std::string_view name = stored_names<T>().current;
        if (const T* held = std::get_if<T>(&value)) write_tagged(encoder, id, name, *held);
    }

    template <class T>
    static Outcome read_as(Decoder& decoder, const Value& from, Variant& value, const Location& location) {
        if constexpr (Makeable<T>) {
            T* held = alternative_to_fill<T>(decoder, value, location);
            return held != nullptr ? read_tagged(decoder, from, *held, location) : Outcome::failed;
        } else {
            Value content;
            if (!find_tagged(decoder, from, value_id, content, location)) return Outcome::failed;
            return read_new<T>(decoder, content, {&location, value_id}, lone_move(decoder),
                               [&value](T&& held, const Location& /*place*/) {
                                   value.template emplace<T>(std::move(held));
                                   return Outcome::done;
                               });
        }
    }
};

} // namespace cairn::detail
