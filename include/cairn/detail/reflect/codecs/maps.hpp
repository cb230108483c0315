#pragma once

#include <cairn/detail/reflect/codecs/map_reader.hpp>

// Maps, as a list with the keys as ids, or else as an array of keys and values.
namespace cairn::detail {

template <class T>
struct Codec<T, Shape::map> {
    using Key = typename T::key_type;
    using Mapped = typename T::mapped_type;

    static void write(Encoder& encoder, std::string_view id, const T& map) {
        if (encoder.out.has_failed() || !encoder.out.can_nest(id, 1)) return;
        using Pair = KeyValue<const Key&, const Mapped&>;
        const auto entries = [&] {
            return each_in_fixed_order(encoder, id, map,
                                       [](const auto& entry) { return Pair{entry.first, entry.second}; });
        };
        if constexpr (shape_of<Key> == Shape::text || shape_of<Key> == Shape::definition) {
            if (all_can_be_ids(encoder, map)) {
                if constexpr (NeedsFixedOrder<T>) {
                    write_list(encoder, id, entries());
                } else {
                    write_list(encoder, id, map);
                }
                return;
            }
        }
        const auto all = entries();
        write_array<Pair>(encoder, id, all);
    }

    static Outcome read(Decoder& decoder, const Value& from, T& map, const Location& location) {
        constexpr ValueKind wanted = reads_ids() ? ValueKind::map_with_text_keys : ValueKind::map_with_other_keys;
        return decoder.read_stored_form(from, wanted, location, [&](const Value& stored) {
            map.clear();
            const MapReader<T> reader(decoder, map);
            if constexpr (reads_ids()) {
                const bool has_ids =
                    stored.type == Type::list && (stored.bytes.size() == 1 || stored.bytes[1] != std::byte{0});
                if (has_ids) return reader.read_list(stored.bytes.subspan(1), location);
            }
            return reader.read_array(stored, location);
        });
    }

private:
    /// Whether the keys are read from strings and from nothing else, so that ids can be the keys.
    template <class Stored = Key>
    static constexpr bool reads_ids() {
        if constexpr (shape_of<Stored> == Shape::adapted) {
            return reads_ids<ReadAs<Stored>>();
        } else if constexpr (shape_of<Stored> == Shape::optional) {
            return reads_ids<Held<Stored>>();
        } else if constexpr (StoredAsKey<Stored>) {
            return std::is_same_v<typename Codec<Stored>::Stored, std::string>;
        } else {
            return shape_of<Stored> == Shape::text;
        }
    }

    /// Empty where there is none.
    static std::string_view id_for([[maybe_unused]] Encoder& encoder, const Key& key) {
        if constexpr (shape_of<Key> == Shape::text) {
            return as_text(key);
        } else {
            return sort_key(encoder, key).value_or("");
        }
    }

    /// A loop, as the standard algorithms may refuse an iterator that gives proxies.
    static bool all_can_be_ids(Encoder& encoder, const T& map) {
        for (const auto& entry : map) {
            if (!encoder.encoding.can_be_id(id_for(encoder, entry.first))) return false;
        }
        return true;
    }

    template <class Entries>
    static void write_list(Encoder& encoder, std::string_view id, const Entries& entries) {
        if (!encoder.out.open(id, Type::list)) return;
        std::uint64_t keys = 0;
        for (const auto& [key, value] : entries) {
            const std::string_view entry_id = id_for(encoder, key);
            encoder.encoding.note_key(keys, entry_id);
            Codec<Mapped>::write(encoder, entry_id, value);
        }
        encoder.encoding.note_map(keys, !is_a<T, std::map> && !NeedsFixedOrder<T>);
        encoder.out.close();
    }
};

} // namespace cairn::detail
