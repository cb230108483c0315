#pragma once

#include <cairn/detail/access.hpp>
#include <cairn/detail/reflect/description/callback.hpp>
#include <cairn/detail/reflect/shapes.hpp>

// Types that an `Adapter` turns into others.
namespace cairn::detail {

/// Whether `call_in_context` can call it with these arguments.
template <class Function, class... Given>
concept CallableInContext =
    std::is_invocable_v<Function, Given...> ||
    (SignatureOf<Function>::arity == sizeof...(Given) + 1 &&
     std::is_invocable_v<
         Function, Given...,
         std::remove_reference_t<typename SignatureOf<Function>::template Parameter<sizeof...(Given)>>&>);

template <class Function>
concept StaticFunction = std::is_function_v<std::remove_pointer_t<Function>> && SignatureOf<Function>::arity != 0;
template <class Function>
using Returned = typename ResultOf<typename SignatureOf<Function>::Return>::value_type;
template <class Function>
using FirstParameter = std::remove_cvref_t<typename SignatureOf<Function>::template Parameter<0>>;

template <class Function, class T>
concept IsToStored =
    StaticFunction<Function> && !std::is_void_v<Returned<Function>> && CallableInContext<Function, const T&>;
template <class Function, class T>
concept IsFromStored =
    StaticFunction<Function> &&
    ((std::is_void_v<Returned<Function>> && CallableInContext<Function, FirstParameter<Function>, T&>) ||
     (std::is_same_v<Returned<Function>, T> && CallableInContext<Function, FirstParameter<Function>>));

template <class Functions, class T>
concept AdaptsForWriting = IsToStored<decltype(&Functions::to_stored), T>;
template <class Functions, class T>
concept AdaptsForReading = IsFromStored<decltype(&Functions::from_stored), T>;

// These two stand in for a function that is missing or wrong, which keeps further errors from burying theirs.

template <class T>
struct NoToStored {
    static_assert(never<T>, "To save this type, its cairn::Adapter needs one `static Stored to_stored(const T&)`, "
                            "which is no template. It may take one object of the context, last.");
    static int to_stored(const T& /*value*/) { return 0; }
};

template <class T>
struct NoFromStored {
    static_assert(never<T>, "To load this type, its cairn::Adapter needs one `static T from_stored(Stored)` or "
                            "`static void from_stored(Stored, T&)`, which is no template. It may take one object of "
                            "the context, last.");
    static void from_stored(int /*stored*/, T& /*value*/) {}
};

template <class T>
using WritingAdapter = std::conditional_t<AdaptsForWriting<AdapterOf<T>, T>, AdapterOf<T>, NoToStored<T>>;
template <class T>
using ReadingAdapter = std::conditional_t<AdaptsForReading<AdapterOf<T>, T>, AdapterOf<T>, NoFromStored<T>>;

template <class T>
using ToStored = SignatureOf<decltype(&WritingAdapter<T>::to_stored)>;
template <class T>
using FromStored = SignatureOf<decltype(&ReadingAdapter<T>::from_stored)>;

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
        return call_in_context(encoder.encoding.options().context, &WritingAdapter<T>::to_stored, value);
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
        if constexpr (std::is_same_v<ResultOf<typename FromStored<T>::Return>, Result<void>>) {
            return decoder.report.outcome_of(location,
                                             call_in_context(decoder.context(), &ReadingAdapter<T>::from_stored,
                                                             std::forward<Stored>(stored), value));
        } else {
            return restore_new(decoder, std::forward<Stored>(stored), location, [&](T&& made) {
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

    static Outcome read(Decoder& decoder, const Value& from, T& value, const Location& location) {
        const auto take = [&](ReadAs<T>&& stored) { return restore(decoder, std::move(stored), value, location); };
        if constexpr (reads_over_current()) {
            ReadAs<T> stored = starting_value(value);
            const Outcome outcome =
                decoder.shared.in_temporary([&] { return Codec<ReadAs<T>>::read(decoder, from, stored, location); });
            return outcome == Outcome::done ? take(std::move(stored)) : outcome;
        } else {
            return read_stored(decoder, from, location, take);
        }
    }

    template <class Take>
    static Outcome read_new(Decoder& decoder, const Value& from, const Location& location, Take&& take) {
        return read_stored(decoder, from, location,
                           [&](ReadAs<T>&& stored) { return restore_new(decoder, std::move(stored), location, take); });
    }

private:
    template <class Stored, class Take>
    static Outcome restore_new(Decoder& decoder, Stored&& stored, const Location& location, Take&& take) {
        Result<T> made =
            call_in_context(decoder.context(), &ReadingAdapter<T>::from_stored, std::forward<Stored>(stored));
        return made ? take(std::move(*made)) : decoder.report.fail(location, made.error());
    }

    template <class Take>
    static Outcome read_stored(Decoder& decoder, const Value& from, const Location& location, Take&& take) {
        if constexpr (!UserAdapted<T> && requires { StandardAdapter<T>::wanted; }) {
            return decoder.read_stored_form(from, StandardAdapter<T>::wanted, location,
                                            [&](const Value& stored) { return take(Access::record(stored)); });
        } else if constexpr (std::is_same_v<ReadAs<T>, Record>) {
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
