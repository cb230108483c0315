#pragma once

#include <cairn/detail/reflect/codecs/sequences.hpp>

namespace cairn::detail {

/// Fills an empty map. A task that waits keeps a copy.
template <class T>
class MapReader {
public:
    using Key = typename T::key_type;
    using Mapped = typename T::mapped_type;

    /// Whether a key may have to wait before it is inserted, while its value is read already.
    static constexpr bool key_may_wait = MayWait<Key> && key_stay<T>() != Stay::in_place;
    static constexpr bool reads_into_nodes = key_may_wait && HasNodes<T>;
    /// Whether a value is read inside the map, once its key is there.
    static constexpr bool reads_in_map =
        Makeable<Mapped> &&
        (MayWait<Mapped> || contents_of<Mapped>.has_callback || !std::is_move_constructible_v<Mapped>) &&
        (KeepsAddresses<T> || MovesFreely<Mapped>);
    static constexpr Stay value_stay =
        MovesFreely<Mapped> || reads_into_nodes || (reads_in_map && !key_may_wait) ? Stay::in_place : Stay::moved;

    MapReader(Decoder& decoder, T& map)
        : decoder_(decoder), map_(map), replaced_names_(decoder.report.replaced_names()),
          since_(decoder.postponed.waits()) {}

    Outcome read_list(Bytes records, const Location& location) const {
        const bool may_be_struct = !records.empty() && records.front() == std::byte{'$'};
        if (may_be_struct && !check_is_map(decoder_, records, saved_types<Mapped>(), location)) return Outcome::failed;
        for (std::size_t index = 0; !records.empty(); ++index) {
            const Entry record = take_entry(records);
            if (record.id == shared_id) continue;
            const Location place{&location, record.id, record.id.empty() ? index : Location::map_key};
            if (!decoder_.reserve_memory(place, 1, entry_size)) return Outcome::failed;
            const Location part = Location::same_as(place);
            MapReader entry = *this;
            // Ids that are the keys themselves can't have become equal.
            if constexpr (shape_of<Key> == Shape::text) entry.replaced_names_ = decoder_.report.replaced_names();
            const Outcome outcome = entry.read_entry({Type::string, bytes_of(record.id)}, part, record.value(), part);
            if (outcome == Outcome::failed) return outcome;
        }
        return Outcome::done;
    }

    Outcome read_array(const Value& from, const Location& location) const {
        constexpr bool has_plain_keys = !key_may_wait && !has_hook<Key>() && key_stay<T>() != Stay::key;
        if constexpr (has_plain_keys && reads_in_map && HasNodes<T>) {
            return read_columns_into_nodes(from, location);
        } else if constexpr (has_plain_keys && !reads_in_map && !MayWait<Mapped> && MadeByDefault<Key> &&
                             MadeByDefault<Mapped> && !(MayWait<Key> && contents_of<Mapped>.has_callback)) {
            return read_columns(from, location);
        } else {
            return read_one_by_one(from, location);
        }
    }

private:
    static constexpr std::size_t entry_size = sizeof(Key) + sizeof(Mapped) + node_overhead;

    bool reserve(std::size_t count, const Location& location) const {
        if (!decoder_.reserve_memory(location, count, entry_size)) return false;
        if constexpr (Unordered<T> && requires { map_.reserve(count); }) {
            if (count <= capacity_of(map_)) map_.reserve(count);
        }
        return true;
    }

    /// Calls `insert`, and deals with a key that the map has already. `Read` are the parts that hold stored values.
    template <class... Read>
    Outcome add(const auto& insert, const Location& entry) const {
        const std::size_t before = size_of(map_);
        if (before == capacity_of(map_)) return decoder_.report.too_many(*entry.parent, before + 1, before);
        insert();
        if (size_of(map_) != before) return Outcome::done;
        const bool is_excused = decoder_.report.replaced_names() != replaced_names_;
        return decoder_.report.repeated(entry, is_excused && can_be_dropped<Read...>(decoder_));
    }

    template <class... Start>
    auto emplace(Key&& key, Start&&... value) const {
        if constexpr (sizeof...(Start) == 0 && std::is_move_constructible_v<Mapped>) {
            return emplace(std::move(key), Mapped());
        } else if constexpr (!std::is_move_constructible_v<Mapped>) {
            return map_.emplace_hint(map_.end(), std::piecewise_construct, std::forward_as_tuple(std::move(key)),
                                     std::forward_as_tuple(std::move(value)...));
        } else if constexpr (requires { map_.emplace_hint(map_.end(), std::move(key), std::move(value)...); }) {
            return map_.emplace_hint(map_.end(), std::move(key), std::move(value)...);
        } else {
            return map_.emplace(std::move(key), std::move(value)...).first;
        }
    }

    Outcome add_entry(Key&& key, Mapped&& value, const Location& entry) const {
        return add<Key, Mapped>([&] { emplace(std::move(key), std::move(value)); }, entry);
    }

    Outcome add_node(auto& node, const Location& entry) const {
        return add<Key, Mapped>([&] { map_.insert(map_.end(), std::move(node)); }, entry);
    }

    [[nodiscard]] bool is_ready_for_node(const Location& entry) const {
        return is_ready_to_make<Key>(decoder_, entry) && is_ready_to_make<Mapped>(decoder_, entry);
    }

    /// The parent of `location` is that of the entry.
    Outcome read_value(Key&& key, const Value& from, const Location& location) const {
        const Outcome outcome = read_value_or_skip(std::move(key), from, location);
        const bool is_stuck = outcome == Outcome::skipped && !can_be_dropped<Key>(decoder_);
        return is_stuck ? decoder_.report.cannot_skip(location) : outcome;
    }

    Outcome read_value_or_skip(Key&& key, const Value& from, const Location& location) const {
        if constexpr (reads_in_map) {
            if (!is_ready_to_make<Mapped>(decoder_, location)) return Outcome::failed;
            const std::size_t before = size_of(map_);
            Mapped* value = nullptr;
            const auto insert = [&](auto&&... start) {
                value = std::addressof((*emplace(std::move(key), std::move(start)...)).second);
            };
            const Outcome added = add<Key>([&] { emplace_new<Mapped>(decoder_, insert); }, *location.parent);
            return size_of(map_) != before ? Codec<Mapped>::read(decoder_, from, *value, location) : added;
        } else if constexpr (MayWait<Mapped>) {
            const auto held = std::make_shared<Key>(std::move(key));
            return read_new<Mapped>(decoder_, from, location, {value_stay, since_},
                                    [self = *this, held](Mapped&& value, const Location& place) {
                                        return self.add_entry(std::move(*held), std::move(value), *place.parent);
                                    });
        } else {
            return read_new<Mapped>(decoder_, from, location, lone_move(decoder_),
                                    [&](Mapped&& value, const Location& place) {
                                        return add_entry(std::move(key), std::move(value), *place.parent);
                                    });
        }
    }

    /// The parent of both locations is that of the entry.
    Outcome read_entry(const Value& key, const Location& key_location, const Value& value,
                       const Location& value_location) const {
        if constexpr (reads_in_map || MayWait<Key>) {
            // It would be too late to skip the value once the key is in the map, or pointers may lead into the key.
            const Outcome probed =
                decoder_.skips_unknown() ? probe<Mapped>(decoder_, value, value_location) : Outcome::done;
            if (probed != Outcome::done) return probed;
        }
        if constexpr (reads_into_nodes) {
            return read_into_node(key, key_location, value, value_location);
        } else if constexpr (key_may_wait) {
            return read_aside(key, key_location, value, value_location);
        } else {
            return read_new<Key>(decoder_, key, key_location, {key_stay<T>(), since_},
                                 [&](Key&& read, const Location& /*place*/) {
                                     return read_value(std::move(read), value, value_location);
                                 });
        }
    }

    Outcome read_into_node(const Value& key, const Location& key_location, const Value& value,
                           const Location& value_location) const {
        if (!is_ready_for_node(*key_location.parent)) return Outcome::failed;
        const auto node = std::make_shared<typename T::node_type>(new_node(decoder_, map_));
        const std::size_t link = decoder_.links.count();
        Outcome outcome = Outcome::done;
        {
            const Postponed::Scope scope(decoder_.postponed, Stay::key, since_);
            outcome = Codec<Key>::read(decoder_, key, node->key(), key_location);
        }
        if (outcome != Outcome::done) return outcome;
        const bool has_waited = decoder_.postponed.waits() != since_;
        const bool is_link = decoder_.links.count() != link && is_one_link<Key>();
        const std::size_t targets_before = decoder_.links.target_count();
        outcome = Codec<Mapped>::read(decoder_, value, node->mapped(), value_location);
        if (outcome == Outcome::failed) return outcome;
        if (!has_waited) return add_node(*node, *key_location.parent);
        const bool has_targets = decoder_.links.target_count() != targets_before;
        const auto insert = [self = *this, node, link, is_link, has_targets](const Location& entry) {
            if (!is_link || !self.decoder_.links.is_skipped(link)) return self.add_node(*node, entry);
            return self.leave_out(entry, has_targets);
        };
        return decoder_.postponed.add(*key_location.parent, insert, turn_of_keys<T>);
    }

    /// For an entry whose key points to an object that was skipped. Pointers may lead to the targets in its value.
    [[nodiscard]] Outcome leave_out(const Location& entry, bool has_targets) const {
        return has_targets ? decoder_.report.cannot_skip(entry) : Outcome::done;
    }

    Outcome read_aside(const Value& key, const Location& key_location, const Value& value,
                       const Location& value_location) const {
        struct Parts {
            std::optional<Key> key;
            std::optional<Mapped> value;
        };
        const auto parts = std::make_shared<Parts>();
        Outcome outcome = read_new<Key>(decoder_, key, key_location, {key_stay<T>(), since_},
                                        [parts](Key&& read, const Location& /*place*/) {
                                            parts->key.emplace(std::move(read));
                                            return Outcome::done;
                                        });
        if (outcome != Outcome::done) return outcome;
        if (parts->key) return read_value(std::move(*parts->key), value, value_location);
        const std::size_t targets_before = decoder_.links.target_count();
        outcome = read_new<Mapped>(decoder_, value, value_location, {value_stay, since_},
                                   [parts](Mapped&& read, const Location& /*place*/) {
                                       parts->value.emplace(std::move(read));
                                       return Outcome::done;
                                   });
        if (outcome == Outcome::failed) return outcome;
        const bool has_targets = decoder_.links.target_count() != targets_before;
        return decoder_.postponed.add(*key_location.parent, [self = *this, parts, has_targets](const Location& entry) {
            if (!parts->key) return self.leave_out(entry, has_targets);
            if (!parts->value) return can_be_dropped<Key>(self.decoder_) ? Outcome::done : Outcome::skipped;
            return self.add_entry(std::move(*parts->key), std::move(*parts->value), entry);
        });
    }

    Outcome read_columns(const Value& from, const Location& location) const {
        using Pair = KeyValue<Key, Mapped>;
        return with_elements<Pair>(decoder_, from, location, [&](auto& reader, std::size_t count) {
            if (!reserve(count, location)) return Outcome::failed;
            return read_elements<Pair>(decoder_, reader, 0, count, MayWait<Key> ? Stay::in_place : Stay::moved,
                                       [self = *this](Pair&& pair, const Location& entry) {
                                           return self.add_entry(std::move(pair.key), std::move(pair.value), entry);
                                       });
        });
    }

    Outcome read_columns_into_nodes(const Value& from, const Location& location) const {
        using Pair = KeyValue<Key&, Mapped&>;
        return with_elements<Pair>(decoder_, from, location, [&](auto& reader, std::size_t count) {
            if (!reserve(count, location)) return Outcome::failed;
            for (Location& entry = reader.location; entry.index < count; ++entry.index) {
                if (!is_ready_for_node(entry)) return Outcome::failed;
                typename T::node_type node = new_node(decoder_, map_);
                Pair pair{node.key(), node.mapped()};
                Outcome outcome = reader.read(decoder_, pair, entry.index);
                if (outcome == Outcome::done) outcome = add_node(node, entry);
                if (outcome == Outcome::failed) return outcome;
            }
            return Outcome::done;
        });
    }

    Outcome read_one_by_one(const Value& from, const Location& location) const {
        Column column;
        const std::size_t state_before = decoder_.column_state.size();
        AnyColumn entries;
        entries.location = {&location};
        if (!elements_of(decoder_, from, column, location) || !reserve(column.count, location)) return Outcome::failed;
        if (!entries.open(decoder_, column)) return Outcome::failed;
        for (Location& place = entries.location; place.index < column.count; ++place.index) {
            const Value entry = entries.next();
            if (entry.type != Type::list) return decoder_.report.mismatch(place, entry, Type::list);
            std::array<std::string_view, 2> ids;
            const StructInfo& fields = Members<KeyValue<Key, Mapped>>::info;
            if (!match_fields(decoder_, fields, entry.bytes.subspan(1), ids, place, nullptr)) return Outcome::failed;
            const Outcome outcome = read_entry(entry_with_id(ids[0]).value(), {&place, ids[0]},
                                               entry_with_id(ids[1]).value(), {&place, ids[1]});
            if (outcome == Outcome::failed) return outcome;
        }
        decoder_.column_state.truncate(state_before);
        return Outcome::done;
    }

    Decoder& decoder_;
    T& map_;
    /// These are the counts at the map's start.
    std::size_t replaced_names_;
    std::size_t since_;
};

} // namespace cairn::detail
