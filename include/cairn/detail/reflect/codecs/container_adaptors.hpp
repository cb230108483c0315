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

template <class T>
struct Codec<T, Shape::container_adaptor> {
    using Container = typename T::container_type;
    using Parts = AdaptorParts<T>;

    static void write(Encoder& encoder, std::string_view id, const T& value) {
        Codec<Container>::write(encoder, id, Parts::container_of(value));
    }

    static Outcome read(Decoder& decoder, const Value& from, T& value, const Location& location) {
        [[maybe_unused]] const std::size_t unfilled_before = decoder.shared.unfilled_objects();
        const Outcome outcome = Codec<Container>::read(decoder, from, Parts::container_of(value), location);
        if constexpr (is_a<T, std::priority_queue>) {
            if (outcome != Outcome::done) {
                Parts::container_of(value).clear();
                return outcome;
            }
            const bool is_unfilled = decoder.shared.unfilled_objects() != unfilled_before;
            if (is_unfilled && decoder.shared.can_postpone_key(location)) {
                return decoder.shared.postpone_key(location, [&value](const Location& /*place*/) {
                    Parts::restore_heap(value);
                    return Outcome::done;
                });
            }
            Parts::restore_heap(value);
        }
        return outcome;
    }
};

} // namespace cairn::detail
