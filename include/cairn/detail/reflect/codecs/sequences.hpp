#pragma once

#include <cairn/detail/reflect/codecs/fixed_order.hpp>
#include <cairn/detail/reflect/codecs/nodes.hpp>
#include <cairn/detail/reflect/codecs/structs.hpp>
#include <cairn/detail/reflect/columns/array_reader.hpp>
#include <cairn/detail/reflect/columns/array_writer.hpp>

#include <algorithm>

// Sequences and sets, as arrays.
namespace cairn::detail {

/// What a set, a map or a linked list spends on each element, beside the element.
inline constexpr std::size_t node_overhead = 4 * sizeof(void*);

template <class Sequence>
concept GrowsAtBack = requires(Sequence& sequence, ElementOf<Sequence>&& element) {
    sequence.push_back(std::move(element));
} || requires(Sequence& sequence) { sequence.emplace_back(); };

/// A sequence whose elements can be made where they will stay.
template <class Sequence>
concept GrowsInPlace = Makeable<ElementOf<Sequence>> && (requires(Sequence& sequence) {
                           { sequence.emplace_back() } -> std::same_as<ElementOf<Sequence>&>;
                       } || (!GrowsAtBack<Sequence> && requires(Sequence& sequence) {
                                                             {
                                                                 sequence.emplace_front()
                                                             } -> std::same_as<ElementOf<Sequence>&>;
                                                         }));

/// Where the elements of a sequence or a set stay while they are read.
template <class Sequence>
constexpr Stay element_stay() {
    if constexpr (Keyed<Sequence>) {
        return key_stay<Sequence>();
    } else if constexpr (FixedArray<Sequence> || GrowsInPlace<Sequence>) {
        return Stay::in_place;
    } else {
        return MovesFreely<ElementOf<Sequence>> ? Stay::in_place : Stay::moved;
    }
}

/// Elements that the data lacks keep their values.
template <class Sequence, class Reader>
CAIRN_INLINE Outcome fill_in_place(Decoder& decoder, Sequence& sequence, Reader& reader, std::size_t first_row,
                                   std::size_t count) {
    for (std::size_t index = 0; index < count; ++index) {
        reader.location.index = index;
        if (reader.read(decoder, sequence[index], first_row + index) == Outcome::failed) return Outcome::failed;
    }
    if (FixedArray<Sequence> && count < std::size(sequence))
        return decoder.note_short_array(reader.location, count, std::size(sequence));
    return Outcome::done;
}

template <class Sequence>
void fill_with_scalars(Sequence& sequence, FixedColumn<ElementOf<Sequence>> from, std::size_t first_row,
                       std::size_t count) {
    using Element = ElementOf<Sequence>;
    // Growing zeroes the new elements, so it goes in steps that are still in the cache when they are overwritten.
    constexpr std::size_t step = 16384 / sizeof(Element);
    if constexpr (requires { sequence.reserve(count); }) sequence.reserve(count);
    std::size_t done = 0;
    do {
        const std::size_t end = (std::min)(count, (std::max)(done + step, size_of(sequence)));
        sequence.resize(end);
        from.copy(first_row + done, {std::data(sequence) + done, end - done});
        done = end;
    } while (done < count);
}

template <class Element, class Reader>
CAIRN_INLINE Outcome fill_in_batches(Decoder& decoder, std::vector<Element>& sequence, Reader& reader,
                                     std::size_t first_row, std::size_t count) {
    sequence.clear();
    sequence.reserve(count);
    for (std::size_t index = 0; index < count;) {
        const std::size_t end = (std::min)(count, index + batch_rows);
        // Growing a batch at a time spares a trip through memory.
        sequence.resize(end);
        Element* element = sequence.data() + index;
        reader.read_ahead(decoder, Batch<Element>{element, sizeof(Element), end - index, first_row + index});
        for (; index < end; ++index) {
            reader.location.index = index;
            if (reader.read(decoder, *element++, first_row + index) == Outcome::failed) return Outcome::failed;
        }
    }
    return Outcome::done;
}

template <class Sequence, class Reader>
CAIRN_INLINE Outcome fill_by_emplacing(Decoder& decoder, Sequence& sequence, Reader& reader, std::size_t first_row,
                                       std::size_t count) {
    using Element = ElementOf<Sequence>;
    const auto emplace = [&](auto&&... start) -> Element& {
        if constexpr (GrowsAtBack<Sequence>) {
            return sequence.emplace_back(std::move(start)...);
        } else {
            return sequence.emplace_front(std::move(start)...);
        }
    };
    for (std::size_t index = 0; index < count; ++index) {
        reader.location.index = index;
        if (!is_ready_to_make<Element>(decoder, reader.location)) return Outcome::failed;
        const Outcome outcome = reader.read(decoder, emplace_new<Element>(decoder, emplace), first_row + index);
        if (outcome == Outcome::done) continue;
        if (outcome == Outcome::failed) return outcome;
        if constexpr (GrowsAtBack<Sequence>) {
            sequence.pop_back();
        } else {
            sequence.pop_front();
        }
    }
    if constexpr (!GrowsAtBack<Sequence>) sequence.reverse();
    return Outcome::done;
}

template <class Set, class Reader>
Outcome fill_set(Decoder& decoder, Set& set, Reader& reader, std::size_t first_row, std::size_t count) {
    using Element = ElementOf<Set>;
    const auto insert = [&decoder, &set, start = decoder.key_doubts()]<class Entry>(Entry&& entry,
                                                                                    const Location& location) {
        const std::size_t before = size_of(set);
        if constexpr (requires { set.insert(set.end(), std::forward<Entry>(entry)); }) {
            set.insert(set.end(), std::forward<Entry>(entry));
        } else {
            set.insert(std::forward<Entry>(entry));
        }
        if (size_of(set) != before) return Outcome::done;
        const KeyDoubts now = decoder.key_doubts();
        const bool is_excused = now.replaced_names != start.replaced_names || now.former_names != start.former_names;
        return decoder.report.repeated(location, is_excused && can_be_dropped<Element>(decoder));
    };
    if constexpr (key_stay<Set>() == Stay::key && !MovesFreely<Element>) {
        const Move move{Stay::key, decoder.postponed.waits(), turn_of_keys<Set>};
        for (std::size_t index = 0; index < count; ++index) {
            reader.location.index = index;
            if (!is_ready_to_make<Element>(decoder, reader.location)) return Outcome::failed;
            const Outcome outcome = read_and_move<Element>(
                decoder, reader.location, move, [&] { return new_node(decoder, set); },
                [&](auto& node) { return reader.read(decoder, node.value(), first_row + index); }, insert);
            if (outcome == Outcome::failed) return outcome;
        }
        return Outcome::done;
    } else {
        return read_elements<Element>(decoder, reader, first_row, count, key_stay<Set>(), insert, turn_of_keys<Set>);
    }
}

template <class Sequence, class Reader>
Outcome fill_by_pushing(Decoder& decoder, Sequence& sequence, Reader& reader, std::size_t first_row, std::size_t count,
                        Stay stay) {
    using Element = ElementOf<Sequence>;
    const auto push = [&sequence](Element&& element, const Location& /*location*/) {
        if constexpr (GrowsAtBack<Sequence>) {
            sequence.push_back(std::move(element));
        } else {
            sequence.push_front(std::move(element));
        }
        return Outcome::done;
    };
    [[maybe_unused]] const std::size_t since = decoder.postponed.waits();
    constexpr Turn turn = shape_of<Element> == Shape::reference ? Turn::first : Turn::later;
    const Outcome outcome = read_elements<Element>(decoder, reader, first_row, count, stay, push, turn);
    if constexpr (!GrowsAtBack<Sequence>) {
        const auto reverse = [&sequence](const Location& /*location*/) {
            sequence.reverse();
            return Outcome::done;
        };
        if (outcome != Outcome::done) return outcome;
        const Location& location = *reader.location.parent;
        return decoder.postponed.waits() == since ? reverse(location) : decoder.postponed.add(location, reverse, turn);
    } else {
        return outcome;
    }
}

template <class Sequence, class Reader>
Outcome fill(Decoder& decoder, Sequence& sequence, Reader& reader, std::size_t first_row, std::size_t count) {
    using Element = ElementOf<Sequence>;
    const Location& location = *reader.location.parent;
    if (count > capacity_of(sequence)) return decoder.report.too_many(location, count, capacity_of(sequence));
    if constexpr (FixedArray<Sequence>) {
        return fill_in_place(decoder, sequence, reader, first_row, count);
    } else if constexpr (is_view<Sequence>()) {
        refuse_view<Sequence>();
        return Outcome::failed;
    } else {
        constexpr std::size_t overhead = requires { sequence[0]; } ? 0 : node_overhead;
        if (!decoder.reserve_memory(location, count, sizeof(Element) + overhead)) return Outcome::failed;
        if constexpr (CopiedWhole<Element, Sequence> && !Keyed<Sequence>) {
            if (const FixedColumn<Element> values = reader.exact_values()) {
                fill_with_scalars(sequence, values, first_row, count);
                return Outcome::done;
            }
        }
        constexpr bool is_plain_vector = std::is_same_v<Sequence, std::vector<Element>> && MadeByDefault<Element> &&
                                         !std::is_same_v<Element, bool> && shape_of<Element> != Shape::reference;
        if constexpr (is_plain_vector && !may_be_skipped<Element>() && Batched<Sequence, Element>) {
            return fill_in_batches(decoder, sequence, reader, first_row, count);
        } else if constexpr (is_plain_vector && !may_be_skipped<Element>()) {
            // Making it at its full size spares the program the code for growing one, which is large.
            sequence = Sequence(count);
            return fill_in_place(decoder, sequence, reader, first_row, count);
        } else {
            sequence.clear();
            if constexpr (requires { sequence.reserve(count); }) sequence.reserve(count);
            if constexpr (Keyed<Sequence>) {
                return fill_set(decoder, sequence, reader, first_row, count);
            } else if constexpr (GrowsInPlace<Sequence>) {
                if constexpr (shape_of<Element> == Shape::reference) {
                    // Which pointers are left out is known only at the end.
                    if (decoder.skips_unknown())
                        return fill_by_pushing(decoder, sequence, reader, first_row, count, Stay::moved);
                }
                return fill_by_emplacing(decoder, sequence, reader, first_row, count);
            } else {
                return fill_by_pushing(decoder, sequence, reader, first_row, count, element_stay<Sequence>());
            }
        }
    }
}

template <class T>
struct Codec<T, Shape::sequence> {
    using Element = ElementOf<T>;

    static void write(Encoder& encoder, std::string_view id, const T& value) {
        if constexpr (NeedsFixedOrder<T>) {
            if (encoder.out.has_failed() || !encoder.out.can_nest(id, 1)) return;
            const auto sorted = each_in_fixed_order(encoder, id, value, std::identity());
            write_array<Element>(encoder, id, sorted);
        } else {
            write_array<Element>(encoder, id, value);
        }
    }

    static Outcome read(Decoder& decoder, const Value& from, T& value, const Location& location) {
        if constexpr (CharArray<T>) {
            if (from.type == Type::string) return read_text(decoder, from.bytes, value, location);
        }
        return with_elements<Element>(decoder, from, location, [&](auto& reader, std::size_t count) {
            return fill(decoder, value, reader, 0, count);
        });
    }

private:
    /// An array of char takes a string too, if there is room for its NUL.
    static Outcome read_text(Decoder& decoder, Bytes text, T& value, const Location& location) {
        if (text.size() >= std::size(value))
            return decoder.report.too_many(location, text.size() + 1, std::size(value));
        std::fill(std::begin(value), std::end(value), '\0');
        text_of(text).copy(std::data(value), text.size());
        return Outcome::done;
    }
};

} // namespace cairn::detail
