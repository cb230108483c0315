#pragma once

#include <cairn/detail/reflect/leaves.hpp>

#include <algorithm>

// Puts the elements of a container that is unordered, or ordered by address, in an order that depends on their values
// alone.
namespace cairn::detail {

/// A range of `Element`s, each made from one that a pointer leads to.
template <class Pointer, class Make>
struct MadeFrom {
    struct Iterator {
        Pointer const* position;
        Make make;

        decltype(auto) operator*() const { return make(**position); }
        void operator++() { ++position; }
        bool operator!=(const Iterator& other) const { return position != other.position; }
    };

    std::vector<Pointer> pointers;
    Make make;

    [[nodiscard]] Iterator begin() const { return {pointers.data(), make}; }
    [[nodiscard]] Iterator end() const { return {pointers.data() + pointers.size(), make}; }
    [[nodiscard]] std::size_t size() const { return pointers.size(); }
};

template <class T>
std::string encoded_alone(Encoder& encoder, const T& value) {
    return encoder.encoding.sort_bytes(encoder.out, [&](Encoder& alone) { Codec<T>::write(alone, {}, value); });
}

template <class Key>
auto sort_key(Encoder& encoder, const Key& key) {
    if constexpr (Text<Key>) {
        return as_text(key);
    } else if constexpr (std::is_integral_v<Key> && !std::is_same_v<Key, char>) {
        return key;
    } else {
        return encoded_alone(encoder, key);
    }
}

/// Pointers to the container's elements: in its own order if it has one, else by key, and then by value.
template <class Container>
auto in_fixed_order(Encoder& encoder, const Container& container) {
    using Pointer = decltype(std::addressof(*std::begin(container)));
    constexpr bool is_map = shape_of<Container> == Shape::map;
    std::vector<Pointer> pointers;
    pointers.reserve(size_of(container));
    if constexpr (NeedsFixedOrder<Container>) {
        using Key = typename Container::key_type;
        std::vector<std::pair<decltype(sort_key(encoder, std::declval<const Key&>())), Pointer>> keyed;
        keyed.reserve(size_of(container));
        for (const auto& element : container) {
            if constexpr (is_map) {
                keyed.emplace_back(sort_key<Key>(encoder, element.first), std::addressof(element));
            } else {
                keyed.emplace_back(sort_key<Key>(encoder, element), std::addressof(element));
            }
        }
        std::sort(keyed.begin(), keyed.end(), [&](const auto& a, const auto& b) {
            if constexpr (is_map) {
                if (a.first == b.first)
                    return encoded_alone(encoder, a.second->second) < encoded_alone(encoder, b.second->second);
            }
            return a.first < b.first;
        });
        for (const auto& [key, pointer] : keyed) pointers.push_back(pointer);
    } else {
        for (const auto& element : container) pointers.push_back(std::addressof(element));
    }
    return pointers;
}

template <class Container, class Make>
auto each_in_fixed_order(Encoder& encoder, const Container& container, Make make) {
    auto pointers = in_fixed_order(encoder, container);
    return MadeFrom<typename decltype(pointers)::value_type, Make>{std::move(pointers), make};
}

} // namespace cairn::detail
