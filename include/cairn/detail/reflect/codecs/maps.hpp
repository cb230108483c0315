#pragma once

#include <cairn/detail/reflect/codecs/sequences.hpp>

#include <algorithm>
#include <map>

namespace cairn::detail {

/// A map whose values stay where they are while it grows. Only a hash map with nodes has buckets to iterate over.
template <class T>
concept KeepsAddresses =
    is_a<T, std::map> || is_a<T, std::multimap> || (requires { typename T::local_iterator; } && !GivesProxies<T>);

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
            if (all_can_be_ids(encoder.encoding, map)) {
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

    static Outcome read(Decoder& decoder, const Value& from, T& map, const Location& location) {
        constexpr ValueKind wanted = has_text_keys ? ValueKind::map_with_text_keys : ValueKind::map_with_other_keys;
        return decoder.read_stored_form(
            from, wanted, location, [&](const Value& stored) { return read_stored(decoder, stored, map, location); });
    }

private:
    static constexpr std::size_t entry_size = sizeof(Key) + sizeof(Mapped) + node_overhead;

    static Outcome read_stored(Decoder& decoder, const Value& from, T& map, const Location& location) {
        map.clear();
        if constexpr (has_text_keys) {
            const bool has_ids = from.type == Type::list && (from.bytes.size() == 1 || from.bytes[1] != std::byte{0});
            if (has_ids) return read_list(decoder, from.bytes.subspan(1), map, location);
        }
        if constexpr (std::is_default_constructible_v<Key> && std::is_default_constructible_v<Mapped> &&
                      !has_hook<Mapped>() && !may_compare_shared<T>) {
            if constexpr (reads_in_place()) {
                if (decoder.shared.is_inside_object()) return read_one_by_one(decoder, from, map, location);
            }
            return read_columns(decoder, from, map, location);
        } else {
            return read_one_by_one(decoder, from, map, location);
        }
    }

    /// A loop, as the standard algorithms may refuse an iterator that gives proxies.
    static bool all_can_be_ids(const Encoding& encoding, const T& map) {
        for (const auto& entry : map) {
            if (!encoding.can_be_id(as_text(entry.first))) return false;
        }
        return true;
    }

    template <class Entries>
    static void write_list(Encoder& encoder, std::string_view id, const Entries& entries) {
        if (!encoder.out.open(id, Type::list)) return;
        std::uint64_t keys = 0;
        for (const auto& [key, value] : entries) {
            encoder.encoding.note_key(keys, as_text(key));
            Codec<Mapped>::write(encoder, as_text(key), value);
        }
        encoder.encoding.note_map(keys, !is_a<T, std::map> && !Unordered<T>);
        encoder.out.close();
    }

    /// One entry on its way into the map.
    struct Insertion {
        Decoder& decoder;
        T& map;
        const Location& location;
        KeyDoubts start;
    };

    /// Such a value is read inside the map, as a hook or a postponed key may keep its address.
    static constexpr bool reads_in_place() {
        return std::is_default_constructible_v<Mapped> &&
               (has_hook<Mapped>() || (may_hold_shared<Mapped>() && shape_of<Mapped> != Shape::shared_pointer)) &&
               KeepsAddresses<T>;
    }

    static auto emplace(T& map, Key&& key, Mapped&& value) {
        if constexpr (requires { map.emplace_hint(map.end(), std::move(key), std::move(value)); }) {
            return map.emplace_hint(map.end(), std::move(key), std::move(value));
        } else {
            return map.emplace(std::move(key), std::move(value)).first;
        }
    }

    /// Sets `added`, unless the entry is left out.
    static Outcome add(const Insertion& insertion, Key&& key, Mapped&& value, Mapped** added = nullptr) {
        const auto& [decoder, map, location, start] = insertion;
        const std::size_t before = size_of(map);
        if (before == capacity_of(map)) return decoder.report.too_many(*location.parent, before + 1, before);
        [[maybe_unused]] const auto entry = emplace(map, std::move(key), std::move(value));
        if (size_of(map) == before)
            return decoder.report.repeated(location, decoder.report.replaced_names() != start.replaced_names);
        if constexpr (reads_in_place()) {
            if (added != nullptr) *added = std::addressof(entry->second);
        }
        return Outcome::done;
    }

    static Outcome read_and_add(const Insertion& insertion, Key&& key, const Value& from, const Location& location) {
        Decoder& decoder = insertion.decoder;
        if constexpr (reads_in_place()) {
            Outcome outcome = decoder.skips_unknown() ? probe<Mapped>(decoder, from, location) : Outcome::done;
            Mapped* added = nullptr;
            if (outcome == Outcome::done) outcome = add(insertion, std::move(key), Mapped(), &added);
            return added != nullptr ? Codec<Mapped>::read(decoder, from, *added, location) : outcome;
        } else {
            return read_new<Mapped>(decoder, from, location,
                                    [&](Mapped&& value) { return add(insertion, std::move(key), std::move(value)); });
        }
    }

    /// The value waits as bytes, so that it too is read where it will stay.
    static Outcome postpone(const Insertion& insertion, Key&& key, const Value& from) {
        const auto waiting = std::make_shared<KeyValue<Key, std::string>>(
            KeyValue<Key, std::string>{std::move(key), std::string(text_of(from.bytes))});
        return insertion.decoder.shared.postpone_key(
            insertion.location, [&decoder = insertion.decoder, &map = insertion.map, start = insertion.start, waiting,
                                 type = from.type](const Location& place) {
                return read_and_add({decoder, map, place, start}, std::move(waiting->key),
                                    {type, bytes_of(waiting->value)}, {&place, "value"});
            });
    }

    static Outcome read_columns(Decoder& decoder, const Value& from, T& map, const Location& location) {
        using Pair = KeyValue<Key, Mapped>;
        const KeyDoubts start = decoder.key_doubts();
        return with_elements<Pair>(decoder, from, location, [&](auto& reader, std::size_t count) {
            if (!decoder.reserve_memory(location, count, entry_size)) return Outcome::failed;
            if constexpr (Unordered<T> && requires { map.reserve(count); }) {
                if (count <= capacity_of(map)) map.reserve(count);
            }
            return read_elements<Pair>(decoder, reader, 0, count, [&](Pair&& entry) {
                return add({decoder, map, reader.location, start}, std::move(entry.key), std::move(entry.value));
            });
        });
    }

    static Outcome read_list(Decoder& decoder, Bytes records, T& map, const Location& location) {
        const bool may_be_struct = !records.empty() && records.front() == std::byte{'$'};
        if (may_be_struct && !check_is_map(decoder, records, saved_types<Mapped>(), location)) return Outcome::failed;
        for (std::size_t index = 0; !records.empty(); ++index) {
            const Entry record = take_entry(records);
            if (record.id == shared_id) continue;
            const Location place{&location, record.id, record.id.empty() ? index : Location::map_key};
            Key key = Key();
            Outcome outcome = Codec<Key>::read(decoder, {Type::string, bytes_of(record.id)}, key, place);
            if (outcome == Outcome::failed) return outcome;
            if (!decoder.reserve_memory(place, 1, entry_size)) return Outcome::failed;
            outcome = read_and_add({decoder, map, place, decoder.key_doubts()}, std::move(key), record.value(), place);
            if (outcome == Outcome::failed) return outcome;
        }
        return Outcome::done;
    }

    /// For values that are read in place, keys that may be postponed, and whatever only its adapter can make.
    static Outcome read_one_by_one(Decoder& decoder, const Value& from, T& map, const Location& location) {
        const KeyDoubts start = decoder.key_doubts();
        Column column;
        const std::size_t state_before = decoder.column_state.size();
        AnyColumn entries;
        entries.location = {&location};
        if (!elements_of(decoder, from, column, location)) return Outcome::failed;
        if (!decoder.reserve_memory(location, column.count, entry_size)) return Outcome::failed;
        if (!entries.open(decoder, column)) return Outcome::failed;
        // Once a key is postponed, all later ones are too, so that equal ones keep their order.
        [[maybe_unused]] bool has_postponed = false;
        for (Location& place = entries.location; place.index < column.count; ++place.index) {
            const Value entry = entries.next();
            if (entry.type != Type::list) return decoder.report.mismatch(place, entry, Type::list);
            std::array<std::string_view, 2> ids;
            const StructInfo& fields = Members<KeyValue<Key, Mapped>>::info;
            if (!match_fields(decoder, fields, entry.bytes.subspan(1), ids, place, nullptr)) return Outcome::failed;
            [[maybe_unused]] const std::size_t unfilled_before = decoder.key_doubts().unfilled_objects;
            const auto take_key = [&](Key&& key) {
                const Insertion insertion{decoder, map, place, start};
                const Value value = entry_with_id(ids[1]).value();
                if constexpr (may_compare_shared<T>) {
                    const bool is_unfilled = decoder.key_doubts().unfilled_objects != unfilled_before;
                    if (is_unfilled && !decoder.shared.can_postpone_key(place)) return Outcome::failed;
                    if (is_unfilled) has_postponed = true;
                    if (has_postponed) return postpone(insertion, std::move(key), value);
                }
                return read_and_add(insertion, std::move(key), value, {&place, ids[1]});
            };
            const Outcome outcome = read_new<Key>(decoder, entry_with_id(ids[0]).value(), {&place, ids[0]}, take_key);
            if (outcome == Outcome::failed) return outcome;
        }
        decoder.column_state.truncate(state_before);
        return Outcome::done;
    }
};

} // namespace cairn::detail
