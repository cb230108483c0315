#pragma once

#include <cairn/detail/reflect/sequences.hpp>

#include <algorithm>

namespace cairn::detail {

template <class T>
struct Codec<T, Shape::map> {
    using Key = typename T::key_type;
    using Mapped = typename T::mapped_type;
    static constexpr bool has_text_keys = shape_of<Key> == Shape::text;

    static void write(Encoder& encoder, std::string_view id, const T& map) {
        if (encoder.out.has_failed() || !encoder.out.can_nest(id, 1)) return;
        using Pair = KeyValue<const Key&, const Mapped&>;
        const auto entries = [&] {
            return each_in_fixed_order(encoder, map, [](const auto& entry) { return Pair{entry.first, entry.second}; });
        };
        if constexpr (has_text_keys) {
            if (std::all_of(map.begin(), map.end(),
                            [](const auto& entry) { return can_be_id(as_text(entry.first)); })) {
                if constexpr (Unordered<T>) {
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

    static Outcome read(Decoder& decoder, const Value& from, T& map, const Trail& trail) {
        map.clear();
        if constexpr (has_text_keys) {
            const bool has_ids = from.type == Type::list && (from.bytes.size() == 1 || from.bytes[1] != std::byte{0});
            if (has_ids) return read_list(decoder, from.bytes.subspan(1), map, trail);
        }
        if constexpr (std::is_default_constructible_v<Key> && std::is_default_constructible_v<Mapped> &&
                      !reads_in_place()) {
            using Pair = KeyValue<Key, Mapped>;
            const KeyDoubts start = decoder.key_doubts();
            return with_elements<Pair>(decoder, from, trail, [&](auto& reader, std::size_t count) {
                if (!decoder.charge(trail, count, entry_size)) return Outcome::failed;
                return read_elements<Pair>(decoder, reader, 0, count, [&](Pair&& entry) {
                    return add({decoder, map, reader.trail, start}, std::move(entry.key), std::move(entry.value));
                });
            });
        } else {
            return read_one_by_one(decoder, from, map, trail);
        }
    }

private:
    static constexpr std::size_t entry_size = sizeof(Key) + sizeof(Mapped) + node_overhead;

    static bool can_be_id(std::string_view key) { return !key.empty() && key != shared_id && is_valid_id(key); }

    template <class Entries>
    static void write_list(Encoder& encoder, std::string_view id, const Entries& entries) {
        if (!encoder.out.open(id, Type::list)) return;
        for (const auto& [key, value] : entries) Codec<Mapped>::write(encoder, as_text(key), value);
        encoder.out.close();
    }

    /// One entry on its way into the map.
    struct Insertion {
        Decoder& decoder;
        T& map;
        const Trail& trail;
        KeyDoubts start;
    };

    /// A value that has a hook is read inside the map, so that it never moves afterwards.
    static constexpr bool reads_in_place() { return has_hook<Mapped>() && std::is_default_constructible_v<Mapped>; }

    /// Sets `added`, unless the entry is left out.
    static Outcome add(const Insertion& insertion, Key&& key, Mapped&& value, Mapped** added = nullptr) {
        const auto& [decoder, map, trail, start] = insertion;
        if (may_compare_shared<T> && decoder.postpone(trail, start)) return Outcome::done;
        const std::size_t before = size_of(map);
        if (before == capacity_of(map)) return decoder.too_many(*trail.parent, before + 1, before);
        [[maybe_unused]] const auto entry = map.emplace_hint(map.end(), std::move(key), std::move(value));
        if (size_of(map) == before) return decoder.repeated(trail, start);
        if constexpr (reads_in_place()) *added = std::addressof(entry->second);
        return Outcome::done;
    }

    static Outcome read_and_add(const Insertion& insertion, Key&& key, const Value& from, const Trail& trail) {
        Decoder& decoder = insertion.decoder;
        if constexpr (reads_in_place()) {
            Outcome outcome = decoder.skips_unknown() ? probe<Mapped>(decoder, from, trail) : Outcome::done;
            Mapped* added = nullptr;
            if (outcome == Outcome::done) outcome = add(insertion, std::move(key), Mapped(), &added);
            return added != nullptr ? Codec<Mapped>::read(decoder, from, *added, trail) : outcome;
        } else {
            return read_new<Mapped>(decoder, from, trail,
                                    [&](Mapped&& value) { return add(insertion, std::move(key), std::move(value)); });
        }
    }

    static Outcome read_list(Decoder& decoder, Bytes records, T& map, const Trail& trail) {
        for (std::size_t index = 0; !records.empty(); ++index) {
            const Entry record = take_entry(records);
            if (record.id == shared_id) continue;
            const Trail place{&trail, record.id, index};
            Key key = Key();
            Outcome outcome = Codec<Key>::read(decoder, {Type::string, bytes_of(record.id)}, key, place);
            if (outcome == Outcome::failed || !decoder.charge(place, 1, entry_size)) return Outcome::failed;
            outcome = read_and_add({decoder, map, place, decoder.key_doubts()}, std::move(key), record.value(), place);
            if (outcome == Outcome::failed) return outcome;
        }
        return Outcome::done;
    }

    /// For values that are read in place, and for keys or values that only their adapter can make.
    static Outcome read_one_by_one(Decoder& decoder, const Value& from, T& map, const Trail& trail) {
        const KeyDoubts start = decoder.key_doubts();
        Column column;
        const std::size_t cursors = decoder.cursor_count();
        AnyColumn entries;
        entries.trail = {&trail};
        if (!decoder.elements_of(from, column, trail) || !decoder.charge(trail, column.count, entry_size) ||
            !entries.open(decoder, column)) {
            return Outcome::failed;
        }
        for (Trail& place = entries.trail; place.index < column.count; ++place.index) {
            const Value entry = entries.next();
            if (entry.type != Type::list) return decoder.mismatch(place, entry, Type::list);
            std::array<std::string_view, 2> ids;
            if (!decoder.match(Members<KeyValue<Key, Mapped>>::info, entry.bytes.subspan(1), ids, place, nullptr))
                return Outcome::failed;
            const Outcome outcome =
                read_new<Key>(decoder, entry_with_id(ids[0]).value(), {&place, ids[0]}, [&](Key&& key) {
                    return read_and_add({decoder, map, place, start}, std::move(key), entry_with_id(ids[1]).value(),
                                        {&place, ids[1]});
                });
            if (outcome == Outcome::failed) return outcome;
        }
        decoder.close_cursors_from(cursors);
        return Outcome::done;
    }
};

} // namespace cairn::detail
