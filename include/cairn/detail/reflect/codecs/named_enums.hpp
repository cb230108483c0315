#pragma once

#include <cairn/detail/reflect/description/enum_table.hpp>
#include <cairn/detail/reflect/shapes.hpp>

#include <algorithm>

// Enums that are stored by name.
namespace cairn::detail {

CAIRN_API Error nameless_enumerator(std::int64_t number);
/// `index` is that of the number's enumerator, or past the last.
CAIRN_API void write_enumerator(Output& out, std::string_view id, const EnumInfo& info, std::size_t index,
                                std::int64_t number);
/// Sets `number` if the outcome is `done`.
CAIRN_API Outcome read_enumerator(Decoder& decoder, const Value& from, const EnumInfo& info, std::int64_t& number,
                                  const Location& location);

template <class T>
struct Codec<T, Shape::named_enum> : EnumTable<T> {
    using EnumTable<T>::count;
    using EnumTable<T>::info;
    using EnumTable<T>::keys;

    static constexpr bool counts_from_zero() {
        std::int64_t next = 0;
        for (const Enumerator<T>& each : enumerators_of<T>()) {
            if (static_cast<std::int64_t>(each.value) != next) return false;
            ++next;
        }
        return true;
    }

    /// The first enumerator with this value. Past the last if there is none.
    CAIRN_INLINE static std::size_t index_of(T value) {
        if constexpr (counts_from_zero()) {
            return static_cast<std::size_t>((std::min<std::uint64_t>)(static_cast<std::uint64_t>(value), count));
        } else {
            std::size_t index = 0;
            while (index < count && keys[index].number != static_cast<std::int64_t>(value)) ++index;
            return index;
        }
    }

    static void write(Encoder& encoder, std::string_view id, T value) {
        write_enumerator(encoder.out, id, info, index_of(value), static_cast<std::int64_t>(value));
    }

    static Outcome read(Decoder& decoder, const Value& from, T& value, const Location& location) {
        std::int64_t number = 0;
        const Outcome outcome = read_enumerator(decoder, from, info, number, location);
        if (outcome == Outcome::done) value = static_cast<T>(number);
        return outcome;
    }

    static Outcome probe(Decoder& decoder, const Value& from, const Location& location) {
        T unused{};
        return info.fallback || info.are_flags ? Outcome::done : read(decoder, from, unused, location);
    }
};

} // namespace cairn::detail
