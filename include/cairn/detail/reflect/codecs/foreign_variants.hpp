#pragma once

#include <cairn/detail/reflect/codecs/variants.hpp>
#include <cairn/detail/reflect/description/saved_types.hpp>
#include <cairn/detail/value_class.hpp>

#include <limits>

// `Untagged` and `TaggedBy`.
namespace cairn::detail {

/// A map or a tuple, which is a list in some files and an array in others.
template <class T>
inline constexpr bool is_list_or_array = saved_types<T>() == set_of(Type::list, Type::array);

/// Nothing unless all values of `T` have one class.
template <class T>
constexpr std::optional<ValueClass> class_of_alternative() {
    if (is_list_or_array<T>) return ValueClass::object;
    for (unsigned number = 0; number <= static_cast<unsigned>(Type::array); ++number) {
        if (saved_types<T>() == set_of(static_cast<Type>(number))) return class_of(static_cast<Type>(number));
    }
    return std::nullopt;
}

CAIRN_API Error real_would_be_text();

template <class... Alternative>
struct Codec<Untagged<Alternative...>, Shape::variant> {
    using Variant = std::variant<Alternative...>;
    static constexpr std::array<ValueClass, sizeof...(Alternative)> classes{
        class_of_alternative<Alternative>().value_or(ValueClass::null)...};

    static constexpr auto count_of(ValueClass wanted) { return std::count(classes.begin(), classes.end(), wanted); }
    static constexpr bool can_tell_apart() {
        if (!(class_of_alternative<Alternative>() && ...)) return false;
        if ((is_list_or_array<Alternative> || ...) && count_of(ValueClass::array) != 0) return false;
        return std::all_of(classes.begin(), classes.end(), [](ValueClass each) { return count_of(each) == 1; });
    }
    static_assert(can_tell_apart() && (Makeable<Alternative> && ...),
                  "A load could not tell these alternatives apart, or not make one. cairn::Untagged takes one each of "
                  "std::monostate, bool, an integer, a real, a string or an enum, a sequence, and a struct; a map or a "
                  "tuple counts as both of the last two. For several structs, use cairn::TaggedBy or std::variant.");

    static void write(Encoder& encoder, std::string_view id, const Variant& value) {
        if (value.valueless_by_exception()) {
            encoder.out.fail(id, valueless_variant());
            return;
        }
        std::visit([&](const auto& held) { write_held(encoder, id, held); }, value);
    }

    static Outcome read(Decoder& decoder, const Value& from, Variant& value, const Location& location) {
        const Result<std::size_t> index = find_untagged(classes, from);
        if (!index) return decoder.report.fail(location, index.error());
        if (decoder.skips_unknown()) {
            if (const Outcome probed = probe(decoder, from, location); probed != Outcome::done) return probed;
        }
        static constexpr std::array readers{&read_as<Alternative>...};
        return readers[*index](decoder, from, value, location);
    }

    static Outcome probe(Decoder& decoder, const Value& from, const Location& location) {
        const Result<std::size_t> index = find_untagged(classes, from);
        static constexpr std::array probes{&detail::probe<Alternative>...};
        return index ? probes[*index](decoder, from, location) : decoder.report.fail(location, index.error());
    }

private:
    template <class T>
    static void write_held(Encoder& encoder, std::string_view id, const T& held) {
        if constexpr (std::is_floating_point_v<T> && count_of(ValueClass::text) != 0) {
            constexpr T largest = (std::numeric_limits<T>::max)();
            if (!(held >= -largest && held <= largest)) return encoder.out.fail(id, real_would_be_text());
        }
        Codec<T>::write(encoder, id, held);
    }

    template <class T>
    static Outcome read_as(Decoder& decoder, const Value& from, Variant& value, const Location& location) {
        T* held = alternative_to_fill<T>(decoder, value, location);
        return held != nullptr ? Codec<T>::read(decoder, from, *held, location) : Outcome::failed;
    }
};

/// Calls `use` with the alternative that the list's record `tag` names, and with the list's other records.
CAIRN_API Outcome read_by_tag(Decoder& decoder, const Value& from, std::string_view tag,
                              std::span<const Names> alternatives, const Location& location,
                              FunctionRef<Outcome(std::size_t index, Bytes records)> use);

template <TagId Id, class... Alternative>
struct Codec<TaggedBy<Id, Alternative...>, Shape::variant> {
    using Variant = std::variant<Alternative...>;
    static constexpr std::string_view tag = Id.text();
    static constexpr const auto& names = Codec<Variant>::names;

    template <class T>
    static constexpr bool takes_tag() {
        if constexpr (FieldsFollowTag<T> && Makeable<T>) {
            return !Members<T>::info.field_called(tag);
        } else {
            return false;
        }
    }
    static_assert(!tag.empty() && !tag.starts_with('$') && !is_comment(tag) && (takes_tag<Alternative>() && ...),
                  "The alternatives of cairn::TaggedBy are described structs, and its tag is an id that none of them "
                  "has as a field.");

    static void write(Encoder& encoder, std::string_view id, const Variant& value) {
        if (value.valueless_by_exception()) {
            encoder.out.fail(id, valueless_variant());
            return;
        }
        if (!encoder.out.open(id, Type::list)) return;
        encoder.out.string(tag, names[value.index()].current);
        std::visit([&]<class T>(const T& held) { FieldsWriter<T>::write(encoder, held); }, value);
        encoder.out.close();
    }

    static Outcome read(Decoder& decoder, const Value& from, Variant& value, const Location& location) {
        if (decoder.skips_unknown()) {
            if (const Outcome probed = probe(decoder, from, location); probed != Outcome::done) return probed;
        }
        static constexpr std::array readers{&read_as<Alternative>...};
        return read_by_tag(decoder, from, tag, names, location, [&](std::size_t index, Bytes records) {
            return readers[index](decoder, records, value, location);
        });
    }

    static Outcome probe(Decoder& decoder, const Value& from, const Location& location) {
        static constexpr std::array probes{&FieldsReader<Alternative>::probe...};
        return read_by_tag(decoder, from, tag, names, location,
                           [&](std::size_t index, Bytes records) { return probes[index](decoder, records, location); });
    }

private:
    template <class T>
    static Outcome read_as(Decoder& decoder, Bytes records, Variant& value, const Location& location) {
        T* held = alternative_to_fill<T>(decoder, value, location);
        return held != nullptr ? FieldsReader<T>::read(decoder, records, *held, location) : Outcome::failed;
    }
};

} // namespace cairn::detail
