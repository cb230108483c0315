#pragma once

#include <cairn/detail/reflect/codecs/temporaries.hpp>

#include <map>
#include <set>

// Reads an entry of a standard set or map into its node, where it stays while it waits to be inserted.
namespace cairn::detail {

/// A container whose entries stay where they are while it grows. Only a hash table with nodes has buckets to iterate
/// over.
template <class T>
concept KeepsAddresses =
    is_a<T, std::map> || is_a<T, std::multimap> || is_a<T, std::set> || is_a<T, std::multiset> ||
    (requires { typename T::local_iterator; } && std::is_reference_v<decltype(*std::begin(std::declval<const T&>()))>);

/// A comparator and a hasher for a key that isn't read yet. libstdc++ has other nodes for a hasher that may throw.
template <bool IsNoexcept>
struct BlindToKeys {
    bool operator()(const auto& /*a*/, const auto& /*b*/) const { return false; }
    std::size_t operator()(const auto& /*key*/) const noexcept(IsNoexcept) { return 0; }
};

template <class T, class Blind>
struct WithBlindKeys {};
template <template <class...> class Container, class... Arguments, class Blind>
struct WithBlindKeys<Container<Arguments...>, Blind> {
    using Original = Container<Arguments...>;

    template <class Argument>
    static constexpr bool looks_at_keys = requires {
        requires std::is_same_v<Argument, typename Original::key_compare>;
    } || requires { requires std::is_same_v<Argument, typename Original::hasher>; };
    using Type = Container<std::conditional_t<looks_at_keys<Arguments>, Blind, Arguments>...>;
};

template <class T, bool IsNoexcept>
concept SharesNodes =
    std::is_same_v<typename T::node_type, typename WithBlindKeys<T, BlindToKeys<IsNoexcept>>::Type::node_type>;

/// A container for which `new_node` can make an entry.
template <class T>
concept HasNodes =
    KeepsAddresses<T> && Makeable<typename T::key_type> &&
    (shape_of<T> != Shape::map || Makeable<typename T::mapped_type>) && (SharesNodes<T, true> || SharesNodes<T, false>);

/// An entry that is in no container yet. Call `is_ready_to_make` for its parts first.
template <class T>
typename T::node_type new_node(const Decoder& decoder, const T& container) {
    using Key = typename T::key_type;
    // Only a container can make a node, so it comes from one that never looks at the key.
    typename WithBlindKeys<T, BlindToKeys<SharesNodes<T, true>>>::Type nursery(container.get_allocator());
    emplace_new<Key>(decoder, [&](auto&&... key) {
        if constexpr (shape_of<T> == Shape::map) {
            emplace_new<typename T::mapped_type>(decoder, [&](auto&&... value) {
                nursery.emplace(std::piecewise_construct, std::forward_as_tuple(std::move(key)...),
                                std::forward_as_tuple(std::move(value)...));
            });
        } else {
            nursery.emplace(std::move(key)...);
        }
    });
    return nursery.extract(nursery.begin());
}

/// Where the keys of a set or a map stay while they are read.
template <class T>
constexpr Stay key_stay() {
    using Key = typename T::key_type;
    if constexpr (MovesFreely<Key>) {
        return KeyedByAddress<T> ? Stay::in_place : Stay::key;
    } else if constexpr (MayWait<Key>) {
        return HasNodes<T> ? Stay::key : Stay::moved;
    } else {
        return Stay::moved;
    }
}

template <class T>
inline constexpr Turn turn_of_keys =
    shape_of<typename T::key_type> == Shape::reference && HasDefaultOrder<T> ? Turn::first : Turn::later;

/// Whether an entry that has been read may be dropped, as nothing that waits can lead into it.
template <class... Part>
bool can_be_dropped(const Decoder& decoder) {
    constexpr bool is_plain = ((StoredAsKey<Part> || !(MayWait<Part> || contents_of<Part>.has_callback)) && ...);
    return is_plain || (decoder.postponed.waits() == 0 && !decoder.links.is_active());
}

} // namespace cairn::detail
