#pragma once

#include <cairn/detail/reflect/columns/packing.hpp>

// Writing a long vector mostly waits for memory: for its elements, and then for their parts on the heap.
namespace cairn::detail {

inline constexpr std::size_t prefetch_distance = 12;

enum class Pass : std::uint8_t { measure, write };

/// Asks for an object, or for the start of a large one.
template <class T>
CAIRN_INLINE void prefetch_object(const T& object) {
    constexpr std::size_t cache_line = 64;
    const auto* bytes = reinterpret_cast<const std::byte*>(std::addressof(object));
    CAIRN_PREFETCH(bytes);
    if constexpr (sizeof(T) > cache_line) CAIRN_PREFETCH(bytes + cache_line);
}

/// Asks for what a pass reads of a member on the heap.
template <Pass Current, class T>
CAIRN_INLINE void prefetch_member([[maybe_unused]] const T& member) {
    if constexpr (shape_of<T> == Shape::unique_pointer) {
        // The objects behind a base pointer are written class by class, and not in the second pass.
        if constexpr (Current == Pass::measure || !OpenBase<Held<T>>) CAIRN_PREFETCH(member.get());
    } else if constexpr (is_a<T, std::basic_string> && Current == Pass::measure) {
        CAIRN_PREFETCH(member.data());
    } else if constexpr (is_a<T, std::vector> && Current == Pass::write) {
        if constexpr (requires { member.data(); }) CAIRN_PREFETCH(static_cast<const void*>(member.data()));
    }
}

/// Asks for an element some way after the one at `index`, and for the members of a nearer one.
template <class Element, Pass Current, class Elements>
CAIRN_INLINE void prefetch_ahead([[maybe_unused]] Elements& elements, [[maybe_unused]] std::size_t index) {
    if constexpr (std::is_same_v<std::remove_const_t<Elements>, std::vector<Element>> && !has_fixed_size<Element>()) {
        constexpr std::size_t own_distance = 2 * prefetch_distance + 4096 / sizeof(Element);
        if (index + own_distance >= elements.size()) return;
        prefetch_object(elements[index + own_distance]);
        const Element& later = elements[index + prefetch_distance];
        if constexpr (shape_of<Element> == Shape::structure) {
            Members<Element>::apply(later, [](const auto&... member)
                                               CAIRN_INLINE_LAMBDA { (prefetch_member<Current>(member), ...); });
        } else {
            prefetch_member<Current>(later);
        }
    }
}

} // namespace cairn::detail
