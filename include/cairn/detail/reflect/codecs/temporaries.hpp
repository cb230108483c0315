#pragma once

#include <cairn/detail/reflect/description/loadable.hpp>

// Reads a value that is then given to a container, an adapter or a setter, at once or when its pointers are set.
namespace cairn::detail {

/// A value that only its adapter can make.
template <class T>
concept MadeByAdapter = shape_of<T> == Shape::adapted && !Makeable<T>;

/// A smart pointer, whose object stays where it is, and which has its object as soon as it is read.
template <class T>
concept MovesFreely = shape_of<T> == Shape::shared_pointer ||
                      (shape_of<T> == Shape::unique_pointer && (OpenBase<Held<T>> || !MadeByAdapter<Held<T>>));

/// Whether a value stands for one raw pointer, and so is left out of a container if that is skipped.
template <class T>
constexpr bool is_one_link() {
    if constexpr (shape_of<T> == Shape::adapted) {
        return is_one_link<ReadAs<T>>();
    } else {
        return shape_of<T> == Shape::reference;
    }
}

struct Move {
    Stay stay;
    /// The value is held back if there has been any wait since this count. A container gives the count at its start,
    /// so that its elements keep their order.
    std::size_t since;
    Turn turn = Turn::later;
};

/// Calls `read(Holder&)` on what `start` returns, which is or holds a `T`, and then `take(Holder&&, location)` unless
/// the value was skipped. `take` may be copied and called at the end of the load, so it must refer to nothing on the
/// stack.
template <class T, class Start, class Read, class Take>
CAIRN_INLINE Outcome read_and_move(Decoder& decoder, const Location& location, [[maybe_unused]] Move move,
                                   const Start& start, const Read& read, const Take& take) {
    using Holder = decltype(start());
    Postponed& postponed = decoder.postponed;
    const auto read_in_scope = [&](Holder& holder, Stay stay, std::size_t since) CAIRN_INLINE_LAMBDA {
        const Postponed::Scope scope(postponed, stay, since);
        return read(holder);
    };
    if constexpr (MayWait<T>) {
        if (move.stay != Stay::in_place) {
            const std::shared_ptr<Holder> held(new Holder(start()));
            const std::size_t link = decoder.links.count();
            const Outcome outcome = read_in_scope(*held, move.stay, move.since);
            if (outcome != Outcome::done) return outcome;
            if (postponed.waits() == move.since) return take(std::move(*held), location);
            const bool is_link = decoder.links.count() != link && is_one_link<T>();
            const auto hand_over = [&links = decoder.links, held, take, link, is_link](const Location& place) {
                return is_link && links.is_skipped(link) ? Outcome::done : take(std::move(*held), place);
            };
            return postponed.add(location, hand_over, move.turn);
        }
    }
    Holder holder = start();
    const Outcome outcome =
        contents_of<T>.has_callback && !MayWait<T> ? read_in_scope(holder, move.stay, postponed.waits()) : read(holder);
    return outcome == Outcome::done ? take(std::move(holder), location) : outcome;
}

/// The same for a new `T` from a record.
template <class T, class Take>
Outcome read_new(Decoder& decoder, const Value& from, const Location& location, Move move, const Take& take) {
    if constexpr (Makeable<T>) {
        if (!is_ready_to_make<T>(decoder, location)) return Outcome::failed;
        return read_and_move<T>(
            decoder, location, move, [&] { return make<T>(decoder.context()); },
            [&](T& value) { return Codec<T>::read(decoder, from, value, location); }, take);
    } else if constexpr (MadeByAdapter<T>) {
        return Codec<T>::read_new(decoder, from, location, move.since, take);
    } else {
        refuse_unmakeable<T>();
        return Outcome::failed;
    }
}

/// For a value that has no neighbours whose order it must keep.
CAIRN_INLINE Move lone_move(const Decoder& decoder) { return {Stay::moved, decoder.postponed.waits()}; }

} // namespace cairn::detail
