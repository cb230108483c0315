#pragma once

#include <cairn/detail/reflect/codecs/named_enums.hpp>
#include <cairn/detail/reflect/codecs/targets.hpp>
#include <cairn/detail/reflect/columns/packing.hpp>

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

    static constexpr bool holds_its_elements = true;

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

/// A container with number keys in which equal keys mean equal elements, so that the keys alone decide the order.
template <class Container>
concept SortedByNumber = Unordered<Container> && NumberKey<typename Container::key_type> &&
                         (shape_of<Container> != Shape::map ||
                          requires(Container& map, typename Container::key_type key) { map.try_emplace(key); });

struct NumberedKey {
    std::uint64_t key;
    std::size_t position;
};

/// A radix sort.
CAIRN_API void sort_by_key(std::vector<NumberedKey>& keys);

/// An unsigned number with the same order.
template <NumberKey Key>
constexpr std::uint64_t order_of(Key key) {
    constexpr std::uint64_t sign_bit = std::is_signed_v<Key> ? std::uint64_t{1} << 63U : 0;
    return static_cast<std::uint64_t>(key) ^ sign_bit;
}

template <class Container, class Element>
const auto& key_of(const Element& element) {
    if constexpr (shape_of<Container> == Shape::map) {
        return element.first;
    } else {
        return element;
    }
}

template <class Key>
concept WrittenByAdapter = UserAdapted<Key> && AdaptsForWriting<Adapter<Key>, Key>;

// As concepts, Clang 22 would take one key's answer for that of another.
template <class Key>
inline constexpr bool is_adapted_as_text = false;
template <WrittenByAdapter Key>
inline constexpr bool is_adapted_as_text<Key> = Text<WrittenAs<Key>>;
template <class Key>
inline constexpr bool is_adapted_as_number = false;
template <WrittenByAdapter Key>
inline constexpr bool is_adapted_as_number<Key> = NumberKey<WrittenAs<Key>>;

/// A failure is ignored here, since the real write will meet it too.
template <class Key>
auto sort_key(Encoder& encoder, const Key& key) {
    if constexpr (Text<Key>) {
        return as_text(key);
    } else if constexpr (NumberKey<Key>) {
        return key;
    } else if constexpr (is_adapted_as_text<Key>) {
        const auto stored = Codec<Key>::to_stored(encoder, key);
        return std::string(stored ? as_text(*stored) : "");
    } else if constexpr (is_adapted_as_number<Key>) {
        return Codec<Key>::to_stored(encoder, key).value_or(WrittenAs<Key>());
    } else if constexpr (StoredAsKey<Key> && packing_of<Key> == Packing::key) {
        return Codec<Key>::key_of(encoder, key).value_or(std::nullopt);
    } else {
        return encoded_alone(encoder, key);
    }
}

/// A map whose iterators give a pair of references, and no reference to a pair.
template <class Container>
concept GivesProxies = !std::is_reference_v<decltype(*std::begin(std::declval<const Container&>()))>;

/// Takes the place of a pointer to such a map's entry.
template <class Key, class Mapped>
struct EntryPointer {
    const Key* key;
    const Mapped* value;

    std::pair<const Key&, const Mapped&> operator*() const { return {*key, *value}; }
};

template <class Container, class Element>
auto pointer_to(const Element& element) {
    if constexpr (GivesProxies<Container>) {
        static_assert(std::is_reference_v<decltype(element.first)> && std::is_reference_v<decltype(element.second)>,
                      "This container's iterators give copies. Give it a cairn::Adapter.");
        using Pointer = EntryPointer<typename Container::key_type, typename Container::mapped_type>;
        return Pointer{std::addressof(element.first), std::addressof(element.second)};
    } else {
        return std::addressof(element);
    }
}

template <class T>
concept AllowsEqualKeys = requires(T& container, typename T::value_type entry) {
    { container.insert(std::move(entry)) } -> std::same_as<typename T::iterator>;
};

/// A multimap or a multiset, in which that order is part of the data.
template <class T>
concept KeepsOrderOfEqualKeys = !Unordered<T> && AllowsEqualKeys<T>;

/// Whether its `sort_key` is what a key is stored as.
template <class Key>
bool is_stored_as_sorted([[maybe_unused]] Encoder& encoder, [[maybe_unused]] const Key& key) {
    if constexpr (is_adapted_as_text<Key> || is_adapted_as_number<Key>) {
        return Codec<Key>::to_stored(encoder, key).has_value();
    } else if constexpr (shape_of<Key> == Shape::definition) {
        return Codec<Key>::key_of(encoder, key).has_value();
    } else if constexpr (is_a<Key, std::weak_ptr>) {
        return key.expired();
    } else {
        return false;
    }
}

CAIRN_API Error keys_stored_alike();

/// Whether only their order in the container tells which of two neighbouring keys comes first.
template <class Container, class Key>
bool are_tied([[maybe_unused]] const Container& container, [[maybe_unused]] const Key& first,
              [[maybe_unused]] const Key& second) {
    if constexpr (KeepsOrderOfEqualKeys<Container>) {
        return !container.key_comp()(first, second);
    } else {
        return false;
    }
}

/// Pointers to the container's elements: in its own order if it has one, else by key, and then by value.
/// Fails at `id` if a load would find a key twice.
template <class Container>
auto in_fixed_order(Encoder& encoder, [[maybe_unused]] std::string_view id, const Container& container) {
    using Pointer = decltype(pointer_to<Container>(*std::begin(container)));
    constexpr bool is_map = shape_of<Container> == Shape::map;
    std::vector<Pointer> pointers;
    pointers.reserve(size_of(container));
    if constexpr (SortedByNumber<Container>) {
        std::vector<NumberedKey> keys;
        keys.reserve(size_of(container));
        for (const auto& element : container) {
            keys.push_back({order_of(key_of<Container>(element)), pointers.size()});
            pointers.push_back(pointer_to<Container>(element));
        }
        sort_by_key(keys);
        std::vector<Pointer> sorted;
        sorted.reserve(keys.size());
        for (const NumberedKey& key : keys) sorted.push_back(pointers[key.position]);
        pointers.swap(sorted);
    } else if constexpr (NeedsFixedOrder<Container>) {
        using Key = typename Container::key_type;
        struct Sortable {
            decltype(sort_key(encoder, std::declval<const Key&>())) key;
            Pointer entry;
            std::size_t position;
        };
        std::vector<Sortable> all;
        all.reserve(size_of(container));
        for (const auto& element : container) {
            const Key& key = key_of<Container>(element);
            const bool is_tie = !all.empty() && are_tied(container, key_of<Container>(*all.back().entry), key);
            all.push_back(
                {is_tie ? all.back().key : sort_key(encoder, key), pointer_to<Container>(element), all.size()});
        }
        std::sort(all.begin(), all.end(), [&](const Sortable& a, const Sortable& b) {
            if (a.key != b.key) return a.key < b.key;
            if constexpr (is_map && !KeepsOrderOfEqualKeys<Container>) {
                return encoded_alone(encoder, (*a.entry).second) < encoded_alone(encoder, (*b.entry).second);
            } else {
                return a.position < b.position;
            }
        });
        if constexpr (!AllowsEqualKeys<Container>) {
            const auto are_alike = [&](const Sortable& a, const Sortable& b) {
                return a.key == b.key && is_stored_as_sorted<Key>(encoder, key_of<Container>(*a.entry));
            };
            if (std::adjacent_find(all.begin(), all.end(), are_alike) != all.end())
                encoder.out.fail(id, keys_stored_alike());
        }
        for (const Sortable& each : all) pointers.push_back(each.entry);
    } else {
        for (const auto& element : container) pointers.push_back(pointer_to<Container>(element));
    }
    return pointers;
}

template <class Container, class Make>
auto each_in_fixed_order(Encoder& encoder, std::string_view id, const Container& container, Make make) {
    auto pointers = in_fixed_order(encoder, id, container);
    return MadeFrom<typename decltype(pointers)::value_type, Make>{std::move(pointers), make};
}

} // namespace cairn::detail
