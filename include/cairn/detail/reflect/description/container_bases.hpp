#pragma once

#include <cairn/detail/lossy_types.hpp>

#include <array>
#include <forward_list>
#include <list>
#include <map>
#include <queue>
#include <set>
#include <stack>
#include <string>
#include <unordered_map>
#include <unordered_set>

// Refuses a described class that has a standard container as a base, be that public or private.
namespace cairn::detail {

/// For a private base the first overload is chosen too, and then the call doesn't compile.
template <template <class...> class Container>
struct ContainerSearch {
    template <class... Arguments>
    static void find(const Container<Arguments...>* base);
    template <class Element, std::size_t Size>
    static void find(const std::array<Element, Size>* base);
    static bool find(...);
};

template <class T, template <class...> class Container>
concept IsNo = std::is_same_v<decltype(ContainerSearch<Container>::find(std::declval<T*>())), bool>;

template <class T, template <class...> class... Container>
inline constexpr bool is_none_of = (IsNo<T, Container> && ...);

template <class T>
constexpr void refuse_lost_elements() {
    static_assert(is_none_of<T, std::vector, std::deque, std::list, std::forward_list, std::basic_string, std::map,
                             std::multimap, std::set, std::multiset, std::unordered_map, std::unordered_multimap,
                             std::unordered_set, std::unordered_multiset, std::queue, std::stack, std::priority_queue>,
                  "This type derives from a container, and only its fields are saved, so its elements are lost. "
                  "Make the container a member and list it among the fields, or give the type a cairn::Adapter.");
}

} // namespace cairn::detail
