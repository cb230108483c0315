#pragma once

#include <cairn/detail/access.hpp>
#include <cairn/detail/reflect/callback.hpp>
#include <cairn/detail/reflect/shapes.hpp>

// Types that an `Adapter` turns into others.
namespace cairn::detail {

template <class T>
using ToStored = SignatureOf<decltype(&AdapterOf<T>::to_stored)>;
template <class T>
using FromStored = SignatureOf<decltype(&AdapterOf<T>::from_stored)>;

/// The two may differ: a view can be written where a container is read.
template <class T>
using WrittenAs = typename ResultOf<typename ToStored<T>::Return>::value_type;
template <class T>
using ReadAs = std::remove_cvref_t<typename FromStored<T>::template Parameter<0>>;

/// What `from_stored` may borrow, since it is done with it before the bytes go.
template <class Stored>
concept BorrowedByAdapter = std::is_same_v<Stored, Record> || (Borrowed<Stored> && !std::is_same_v<Stored, Array>);

template <class T>
struct Codec<T, Shape::adapted> {
    static auto to_stored(const Encoder& encoder, const T& value) {
        return call_in_context(encoder.encoding.options().context, &AdapterOf<T>::to_stored, value);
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
        if constexpr (std::is_same_v<ResultOf<typename FromStored<T>::Return>, Status>) {
            return decoder.report.check(location, call_in_context(decoder.context(), &AdapterOf<T>::from_stored,
                                                                  std::forward<Stored>(stored), value));
        } else {
            return restore_new(decoder, std::forward<Stored>(stored), location, [&](T&& made) {
                value = std::move(made);
                return Outcome::done;
            });
        }
    }

    static Outcome read(Decoder& decoder, const Value& from, T& value, const Location& location) {
        return read_stored(decoder, from, location,
                           [&](ReadAs<T>&& stored) { return restore(decoder, std::move(stored), value, location); });
    }

    template <class Take>
    static Outcome read_new(Decoder& decoder, const Value& from, const Location& location, Take&& take) {
        return read_stored(decoder, from, location,
                           [&](ReadAs<T>&& stored) { return restore_new(decoder, std::move(stored), location, take); });
    }

private:
    template <class Stored, class Take>
    static Outcome restore_new(Decoder& decoder, Stored&& stored, const Location& location, Take&& take) {
        Result<T> made = call_in_context(decoder.context(), &AdapterOf<T>::from_stored, std::forward<Stored>(stored));
        return made ? take(std::move(*made)) : decoder.report.fail(location, made.error());
    }

    template <class Take>
    static Outcome read_stored(Decoder& decoder, const Value& from, const Location& location, Take&& take) {
        if constexpr (std::is_same_v<ReadAs<T>, Record>) {
            return take(Access::record(from));
        } else if constexpr (BorrowedByAdapter<ReadAs<T>>) {
            Result<ReadAs<T>> borrowed = Access::record(from).as<ReadAs<T>>();
            return borrowed ? take(std::move(*borrowed)) : decoder.report.fail(location, borrowed.error());
        } else {
            return detail::read_new<ReadAs<T>>(decoder, from, location, take);
        }
    }
};

} // namespace cairn::detail
