#pragma once

#include <cairn/detail/reflect/codecs/temporaries.hpp>

// Types that an `Adapter` turns into others.
namespace cairn::detail {

template <class T>
struct Codec<T, Shape::adapted> {
    static auto to_stored(const Encoder& encoder, const T& value) {
        if constexpr (std::is_same_v<T, AutoKey>) encoder.encoding.survey(encoder.out);
        const Context& context = encoder.encoding.options().context;
        if constexpr (std::is_reference_v<typename ToStored<T>::Return> && OpenBase<WrittenAs<T>>) {
            return call_in_context(context, copy_whole(ToStored<T>()), value);
        } else {
            return call_in_context(context, &WritingAdapter<T>::to_stored, value);
        }
    }

    static void write(Encoder& encoder, std::string_view id, const T& value) {
        const auto stored = to_stored(encoder, value);
        if (stored) {
            Codec<WrittenAs<T>>::write(encoder, id, *stored);
        } else {
            encoder.out.fail(id, stored.error());
        }
    }

    template <class Stored>
    static Outcome restore(Decoder& decoder, Stored&& stored, T& value, const Location& location) {
        if constexpr (fills_in_place()) {
            const Result<void> filled = call_in_context(decoder.context(), &ReadingAdapter<T>::from_stored,
                                                        std::forward<Stored>(stored), value);
            return filled ? Outcome::done : refuse(decoder, filled.error(), location);
        } else {
            return restore_new(decoder, std::forward<Stored>(stored), location,
                               [&](T&& made, const Location& /*place*/) {
                                   value = std::move(made);
                                   return Outcome::done;
                               });
        }
    }

    /// Whether the parts that the data lacks must keep the values that they have now.
    static constexpr bool reads_over_current() {
        if constexpr (!UserAdapted<T> && requires(const T& value) {
                          { StandardAdapter<T>::current(value) } -> std::same_as<ReadAs<T>>;
                      }) {
            return shape_of<ReadAs<T>> == Shape::structure || FixedArray<ReadAs<T>>;
        } else {
            return false;
        }
    }

    /// What the stored value is read into.
    CAIRN_INLINE static auto starting_value([[maybe_unused]] const T& value) {
        if constexpr (reads_over_current()) {
            return StandardAdapter<T>::current(value);
        } else {
            return ReadAs<T>();
        }
    }

    /// What restores `value` from the stored one, for `read_and_move`.
    CAIRN_INLINE static auto taker(Decoder& decoder, T& value) {
        if constexpr (Proxy<T>) {
            return [&decoder, value](ReadAs<T>&& stored, const Location& location) {
                T proxy = value;
                return restore(decoder, std::move(stored), proxy, location);
            };
        } else {
            return [&decoder, &value](ReadAs<T>&& stored, const Location& location) {
                return restore(decoder, std::move(stored), value, location);
            };
        }
    }

    static Outcome read(Decoder& decoder, const Value& from, T& value, const Location& location) {
        const auto take = taker(decoder, value);
        const Move move = lone_move(decoder);
        if constexpr (reads_over_current()) {
            return read_and_move<ReadAs<T>>(
                decoder, location, move, [&] { return starting_value(value); },
                [&](ReadAs<T>& stored) { return Codec<ReadAs<T>>::read(decoder, from, stored, location); }, take);
        } else {
            return read_stored(decoder, from, location, move, take);
        }
    }

    /// As `detail::read_new`, for a type that only its adapter can make.
    template <class Take>
    static Outcome read_new(Decoder& decoder, const Value& from, const Location& location, std::size_t since,
                            const Take& take) {
        return read_stored(decoder, from, location, {Stay::moved, since},
                           [&decoder, take](ReadAs<T>&& stored, const Location& place) {
                               return restore_new(decoder, std::move(stored), place, take);
                           });
    }

    /// Only a call shows whether the game's adapter knows a name, so it is called on a value of its own.
    static Outcome probe(Decoder& decoder, const Value& from, const Location& location) {
        if constexpr (!MayRefuseName<T> || MayWait<ReadAs<T>> || (fills_in_place() && !Makeable<T>)) {
            return detail::probe<ReadAs<T>>(decoder, from, location);
        } else {
            const auto drop = [](T&& /*made*/, const Location& /*place*/) { return Outcome::done; };
            return detail::read_new<T>(decoder, from, location, lone_move(decoder), drop);
        }
    }

private:
    /// Stands for a `to_stored` that returns a reference, which may lead to an object of a subclass.
    template <class Returned, class... Parameters>
    static auto copy_whole(Signature<Returned, Parameters...> /*signature*/) {
        return [](Parameters... given) { return copy_unless_sliced(WritingAdapter<T>::to_stored(given...)); };
    }

    static constexpr bool fills_in_place() {
        return std::is_same_v<ResultOf<typename FromStored<T>::Return>, Result<void>>;
    }

    static Outcome refuse(Decoder& decoder, const Error& error, const Location& location) {
        return UserAdapted<T> ? decoder.report.fail_or_skip(location, error) : decoder.report.fail(location, error);
    }

    template <class Stored, class Take>
    static Outcome restore_new(Decoder& decoder, Stored&& stored, const Location& location, const Take& take) {
        Result<T> made =
            call_in_context(decoder.context(), &ReadingAdapter<T>::from_stored, std::forward<Stored>(stored));
        return made ? take(std::move(*made), location) : refuse(decoder, made.error(), location);
    }

    template <class Take>
    static Outcome read_stored(Decoder& decoder, const Value& from, const Location& location,
                               [[maybe_unused]] Move move, const Take& take) {
        if constexpr (!UserAdapted<T> && requires { StandardAdapter<T>::wanted; }) {
            return decoder.read_stored_form(from, StandardAdapter<T>::wanted, location, [&](const Value& stored) {
                return take(Access::record(stored), location);
            });
        } else if constexpr (std::is_same_v<ReadAs<T>, Record>) {
            return take(Access::record(from), location);
        } else if constexpr (BorrowedByAdapter<ReadAs<T>>) {
            Result<ReadAs<T>> borrowed = Access::record(from).as<ReadAs<T>>();
            return borrowed ? take(std::move(*borrowed), location) : decoder.report.fail(location, borrowed.error());
        } else {
            return detail::read_new<ReadAs<T>>(decoder, from, location, move, take);
        }
    }
};

} // namespace cairn::detail
