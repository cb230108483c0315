#pragma once

#include <cairn/detail/reflect/codecs/sequences.hpp>

// A queue, a stack or a priority queue, as the container inside it.
namespace cairn::detail {

/// The standard gives derived classes the members `c` and `comp`.
template <class Adaptor>
struct AdaptorParts : Adaptor {
    static auto& container_of(auto& adaptor) { return adaptor.*&AdaptorParts::c; }

    /// A heap is left as it is, so that equal elements come out in the order in which they would have.
    static void restore_heap(Adaptor& queue) {
        auto& heap = container_of(queue);
        const auto& compare = queue.*&AdaptorParts::comp;
        if (!std::is_heap(heap.begin(), heap.end(), compare)) std::make_heap(heap.begin(), heap.end(), compare);
    }
};

/// Whether `<` on a `T` compares an address. A class of the game's is trusted not to.
template <class T>
constexpr bool compares_address() {
    if constexpr (is_a<T, std::pair> || is_a<T, std::tuple>) {
        return []<class... Part>(TypeList<Part...>) { return (compares_address<Part>() || ...); }(inline_parts<T>());
    } else {
        return SmartPointer<T> || std::is_pointer_v<T>;
    }
}

template <class T>
struct Codec<T, Shape::container_adaptor> {
    using Container = typename T::container_type;
    using Parts = AdaptorParts<T>;
    /// Of the elements while they are read. A heap moves them about.
    static constexpr Stay stay = !is_a<T, std::priority_queue>       ? Stay::in_place
                                 : MovesFreely<ElementOf<Container>> ? Stay::key
                                                                     : Stay::moved;

    static void write(Encoder& encoder, std::string_view id, const T& value) {
        using Element = ElementOf<Container>;
        if constexpr (is_heap_of_addresses()) {
            std::vector<std::pair<std::string, const Element*>> keyed;
            for (const Element& element : Parts::container_of(value))
                keyed.emplace_back(encoded_alone(encoder, element), std::addressof(element));
            std::sort(keyed.begin(), keyed.end());
            MadeFrom<const Element*, std::identity> sorted;
            for (const auto& [key, element] : keyed) sorted.pointers.push_back(element);
            write_array<Element>(encoder, id, std::as_const(sorted));
        } else {
            Codec<Container>::write(encoder, id, Parts::container_of(value));
        }
    }

    static Outcome read(Decoder& decoder, const Value& from, T& value, const Location& location) {
        Container& container = Parts::container_of(value);
        if constexpr (is_a<T, std::priority_queue>) {
            container.clear();
            return read_and_move<Container>(
                decoder, location, {stay, decoder.postponed.waits()}, [&] { return Container(std::move(container)); },
                [&](Container& heap) { return Codec<Container>::read(decoder, from, heap, location); },
                [&value](Container&& heap, const Location& /*place*/) {
                    Parts::container_of(value) = std::move(heap);
                    Parts::restore_heap(value);
                    return Outcome::done;
                });
        } else {
            return Codec<Container>::read(decoder, from, container, location);
        }
    }

private:
    /// Whether the order of the heap depends on addresses.
    static constexpr bool is_heap_of_addresses() {
        if constexpr (is_a<T, std::priority_queue>) {
            using Compare = typename T::value_compare;
            return compares_address<ElementOf<Container>>() &&
                   (is_a<Compare, std::less> || is_a<Compare, std::greater>);
        } else {
            return false;
        }
    }
};

} // namespace cairn::detail
