#pragma once

#include <cairn/detail/columns/dictionary.hpp>
#include <cairn/detail/reflect/columns/packing.hpp>

#include <algorithm>
#include <bit>

// Most of the time for an optional or a variant goes into jumps that the processor guessed wrong. So where the order
// can't matter, they are done ahead of the rest of their structs, a batch at a time and branch by branch.
namespace cairn::detail {

inline constexpr std::size_t batch_rows = 256;

/// The same member of each of up to `batch_rows` neighbours in an array.
template <class T>
struct Batch {
    T* first;
    std::size_t stride;
    std::size_t count;
    /// The first one's row in its column.
    std::size_t row;

    CAIRN_INLINE T& operator[](std::size_t index) const {
        using Byte = std::conditional_t<std::is_const_v<T>, const std::byte, std::byte>;
        return *reinterpret_cast<T*>(reinterpret_cast<Byte*>(first) + index * stride);
    }
    /// `member` is part of the first one.
    template <class Member>
    CAIRN_INLINE Batch<Member> of(Member& member) const {
        return {std::addressof(member), stride, count, row};
    }
};

/// Calls `visit(index)`, in order, for each of the batch's rows that has this code.
template <class T, class Visit>
CAIRN_INLINE void for_each_with_code(const Batch<T>& batch, Codes codes, std::size_t code, Visit&& visit) {
    for (std::size_t start = 0; start < batch.count; start += Codes::mask_bits) {
        const std::size_t count = (std::min)(Codes::mask_bits, batch.count - start);
        for (std::uint64_t mask = codes.mask_of(code, batch.row + start, count); mask != 0; mask &= mask - 1) {
            visit(start + static_cast<std::size_t>(std::countr_zero(mask)));
        }
    }
}

/// Whether a `T` is nothing but numbers, so that reading or writing it calls none of the game's code.
template <class T>
constexpr bool is_only_numbers() {
    if constexpr (packing_of<T> == Packing::structure && Described<T>) {
        return !has_hook<T>() && !HasKey<T> && MadeByDefault<T> &&
               []<class... Part>(TypeList<Part...>) { return (is_only_numbers<Part>() && ...); }(inline_parts<T>());
    } else {
        return shape_of<T> == Shape::scalar;
    }
}

template <class T>
constexpr bool is_numbers_or_empty() {
    if constexpr (FieldsFollowTag<T>) {
        return is_only_numbers<T>() || (Members<T>::fields.empty() && !has_hook<T>() && MadeByDefault<T>);
    } else {
        return is_only_numbers<T>();
    }
}

/// Whether a `T` is, or has as a member, an optional or a variant of nothing but numbers.
template <class T>
constexpr bool has_batched_choice() {
    if constexpr (shape_of<T> == Shape::optional || shape_of<T> == Shape::variant) {
        constexpr bool are_numbers = []<class... Part>(TypeList<Part...>) {
            return (is_numbers_or_empty<Part>() && ...);
        }(inline_parts<T>());
        // Asked apart, as a type that is only ever loaded has no packing for writing.
        if constexpr (are_numbers) {
            return packing_for_writing<T>() == Packing::choice;
        } else {
            return false;
        }
    } else if constexpr (packing_of<T> == Packing::structure && Described<T>) {
        return []<class... Part>(TypeList<Part...>) { return (has_batched_choice<Part>() || ...); }(inline_parts<T>());
    } else {
        return false;
    }
}

/// A vector that is read and written in batches. With text or containers in its elements, the gain isn't worth the
/// code.
template <class Sequence, class Element>
concept Batched = std::is_same_v<std::remove_const_t<Sequence>, std::vector<Element>> &&
                  std::is_trivially_copy_constructible_v<Element> && has_batched_choice<Element>();

} // namespace cairn::detail
