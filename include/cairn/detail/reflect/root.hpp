#pragma once

#include <cairn/detail/access.hpp>
#include <cairn/detail/function_ref.hpp>
#include <cairn/detail/reflect/codecs/standard_adapters.hpp>
#include <cairn/detail/reflect/codecs/times.hpp>
#include <cairn/detail/reflect/columns/key_columns.hpp>
#include <cairn/detail/reflect/columns/pointer_columns.hpp>
#include <cairn/detail/reflect/description/moving.hpp>

// Entry points: they write and read a value as a whole document, or as one record among hand-written ones.
namespace cairn::detail {

template <class T, Provision From>
constexpr void refuse_argument() {
    refuse_chars<T>();
    refuse_unloadable<T, From, Views::stand_in>();
}

/// Fails `out`, and returns false, where only a part of the value would be saved. The root has no `id`.
template <class T>
CAIRN_INLINE bool check_argument([[maybe_unused]] Output& out, [[maybe_unused]] std::optional<std::string_view> id,
                                 [[maybe_unused]] const T& value) {
    refuse_argument<T, Provision::exists>();
    if constexpr (OpenBase<T>) {
        const Result<void> is_whole = check_not_sliced(value);
        if (is_whole) return true;
        if (id) out.fail(*id, is_whole.error());
        if (!id) out.fail(is_whole.error());
        return false;
    } else {
        return true;
    }
}

/// For a C array of char. A string literal is a string, and any other must have no stale bytes after a NUL.
CAIRN_API void write_chars(Output& out, std::string_view id, std::span<const char> chars);

/// Writes a value that the caller passed.
template <class T>
CAIRN_INLINE void write_argument(Encoder& encoder, std::string_view id, const T& value) {
    if constexpr (std::is_bounded_array_v<T> && CString<T>) {
        write_chars(encoder.out, id, value);
    } else if (check_argument(encoder.out, id, value)) {
        Codec<T>::write(encoder, id, value);
    }
}

/// What writes `value` as the root's records.
template <class T>
CAIRN_INLINE auto root_writer(const T& value) {
    return [&value](Encoder& encoder) CAIRN_INLINE_LAMBDA {
        if constexpr (WorthSurveying<T>) {
            encoder.encoding.set_root(std::addressof(value), survey_object<T>);
        } else if constexpr (contents_of<T>.has_reference) {
            encoder.encoding.set_root(std::addressof(value), nullptr);
        }
        if constexpr (shape_of<T> == Shape::structure) {
            if (check_argument(encoder.out, std::nullopt, value)) FieldsWriter<T>::write(encoder, value);
        } else {
            write_argument(encoder, {}, value);
            encoder.out.unwrap_list();
        }
    };
}
using RootWriter = FunctionRef<void(Encoder&)>;

template <class Write>
CAIRN_INLINE void write_document(Output& out, const Write& write, const SaveOptions& options) {
    AbandonOnThrow guard(out);
    Encoding encoding(options);
    Encoder encoder{out, encoding};
    write(encoder);
    encoding.finish(out);
    guard.dismiss();
}

CAIRN_API Result<Block> encode_document(RootWriter write, const SaveOptions& options);

/// Whether a root with one anonymous record is `T`'s own list, as for a tuple of one, and doesn't merely hold a `T`.
template <class T>
constexpr bool is_own_list(Type sole) {
    if constexpr (shape_of<T> == Shape::optional) {
        return sole != Type::null && is_own_list<typename T::value_type>(sole);
    } else if constexpr (shape_of<T> == Shape::unique_pointer) {
        return sole != Type::null && is_own_list<std::remove_const_t<typename T::element_type>>(sole);
    } else if constexpr (shape_of<T> == Shape::adapted) {
        return is_own_list<ReadAs<T>>(sole);
    } else {
        return (shape_of<T> == Shape::structure && !Described<T>) || shape_of<T> == Shape::block;
    }
}

/// Makes `value`, and reads it where it lies. After a failure it is freed while the decoder still holds the shared
/// objects, so that a long chain of them is freed link by link.
template <class T>
Result<void> read_root(Decoder& decoder, const Value& from, std::optional<T>& value, const Location& location) {
    const auto reset = [](std::optional<T>* unfinished) { unfinished->reset(); };
    std::unique_ptr<std::optional<T>, decltype(reset)> reset_on_failure(&value, reset);
    Outcome outcome = Outcome::failed;
    if constexpr (Makeable<T>) {
        if (is_ready_to_make<T>(decoder, location))
            outcome = Codec<T>::read(decoder, from, held_to_fill(decoder, value), location);
    } else {
        outcome =
            read_new<T>(decoder, from, location, lone_move(decoder), [&value](T&& made, const Location& /*place*/) {
                value.emplace(std::move(made));
                return Outcome::done;
            });
    }
    Result<void> finished = decoder.finish(outcome);
    if (finished) static_cast<void>(reset_on_failure.release());
    return finished;
}

/// Reads the part of a document that holds the root's value. It gives the result of `Decoder::finish`.
struct RootReader {
    bool (*is_own_list)(Type sole);
    FunctionRef<Result<void>(Decoder&, const Value&, const Location&)> read;
};

CAIRN_API Result<void> decode_document(View root, const RootReader& reader, const LoadOptions& options,
                                       const CheckMigrated* check_content = nullptr);

/// What reads a new value, for a `RootReader`.
template <class T>
auto new_root(std::optional<T>& value) {
    if constexpr (std::is_move_constructible_v<T> &&
                  (contents_of<T>.has_reference || contents_of<T>.may_have_anything)) {
        static_assert(!moves_targets<T>(), "Pointers into this value would dangle once it is moved out of the result, "
                                           "as it holds their objects in itself or has no move constructor. Load it as "
                                           "a std::unique_ptr<T>, which reads the same files, or use load_into.");
    }
    return [&value](Decoder& decoder, const Value& from, const Location& location) {
        return read_root(decoder, from, value, location);
    };
}

/// The same for an object that exists.
template <class T>
auto existing_root(T& object) {
    return [&object](Decoder& decoder, const Value& from, const Location& location) {
        if constexpr (OpenBase<T>) {
            const Result<void> is_whole = check_not_sliced(object);
            if (!is_whole) return decoder.finish(decoder.report.fail(location, is_whole.error()));
        }
        return decoder.finish(Codec<T>::read(decoder, from, object, location));
    };
}

/// Reads each element of a sequence into a new `T`, and passes it to `visit`. It gives the result of `Decoder::finish`.
template <class T, class Visit>
Result<void> visit_elements(Decoder& decoder, const Value& from, Visit& visit, const Location& location) {
    const auto visit_all = [&](auto& reader, std::size_t count) {
        if (!decoder.reserve_memory(location, count, sizeof(T))) return Outcome::failed;
        return read_elements<T>(
            decoder, reader, 0, count, Stay::moved, [&decoder, &visit](T&& element, const Location& place) {
                if constexpr (std::is_invocable_v<Visit&, T&&>) {
                    return decoder.report.outcome_of(place, call_for_result(visit, std::move(element)));
                } else {
                    return decoder.report.outcome_of(place, call_for_result(visit, element));
                }
            });
    };
    return decoder.finish(with_elements<T>(decoder, from, location, visit_all, MixedIds::allow));
}

template <class T>
struct Reflected<T> {
    static void write(Output& out, std::string_view id, const T& value, const SaveOptions& options) {
        in_record(out, options, [&](Encoder& encoder) { write_argument(encoder, id, value); });
    }

    template <class Elements>
    static void write_each(Output& out, std::string_view id, Elements& elements, const SaveOptions& options) {
        refuse_argument<ElementOf<T>, Provision::is_made>();
        in_record(out, options, [&](Encoder& encoder) {
            if constexpr (NeedsFixedOrder<T> && shape_of<T> == Shape::sequence) {
                Codec<T>::write(encoder, id, elements);
            } else {
                write_array<ElementOf<T>>(encoder, id, elements);
            }
        });
    }

    static Result<T> read(const Record& record, const LoadOptions& options) {
        Decoder decoder(record, options);
        return Access::in_place<T>([&](std::optional<T>& value) {
            if (Result<void> usable = refuse_backend_options(options); !usable) return usable;
            return read_root(decoder, value_of(record), value, {});
        });
    }

    template <class Visit>
    static Result<void> read_each(const Record& record, Visit& visit, const LoadOptions& options) {
        if (Result<void> usable = refuse_backend_options(options); !usable) return usable;
        Decoder decoder(record, options);
        return visit_elements<T>(decoder, value_of(record), visit, {});
    }

private:
    template <class Write>
    static void in_record(Output& out, const SaveOptions& options, Write write) {
        AbandonOnThrow guard(out);
        check_writer_options(options, out);
        Encoding encoding(options, out);
        Encoder encoder{out, encoding};
        write(encoder);
        encoding.finish_record();
        guard.dismiss();
    }
};

} // namespace cairn::detail
