#pragma once

#include <cairn/detail/reflect/columns/array_writer.hpp>

// Writes a struct as one list of records. Where its size is cheap to know, the room is checked once for all of it.
namespace cairn::detail {

/// For a type whose record can be sized without writing it:
///
///     std::uint64_t size(encoder, value)              of the record's value
///     std::size_t levels(encoder, value)
///     std::byte* store(encoder, to, id, value)        the whole record; returns its end
template <class T, Shape = shape_of<T>>
struct Flat;

template <class T>
constexpr bool is_flat();

template <class... Ts>
constexpr bool all_are_flat(TypeList<Ts...> /*types*/) {
    return (is_flat<Ts>() && ...);
}

template <class T>
constexpr bool is_flat() {
    if constexpr (packing_of<T> == Packing::structure) {
        return !Members<T>::info.has_versions() && all_are_flat(typename Members<T>::Types{});
    } else if constexpr (packing_of<T> == Packing::sequence) {
        return has_fixed_size<ElementOf<T>>();
    } else {
        return shape_of<T> == Shape::scalar || shape_of<T> == Shape::text;
    }
}

template <class T>
struct Flat<T, Shape::scalar> {
    using Stored = StoredScalar<T>;

    CAIRN_INLINE static std::uint64_t size(Encoder& /*encoder*/, T /*value*/) { return sizeof(Stored); }
    CAIRN_INLINE static std::size_t levels(Encoder& /*encoder*/, T /*value*/) { return 0; }
    CAIRN_INLINE static std::byte* store(Encoder& /*encoder*/, std::byte* to, std::string_view id, T value) {
        to = store_header(to, id, stored_type<T>, sizeof(Stored));
        store_little<Stored>(to, value);
        return to + sizeof(Stored);
    }
};

template <class T>
struct Flat<T, Shape::text> {
    CAIRN_INLINE static std::uint64_t size(Encoder& /*encoder*/, const T& value) {
        return std::uint64_t{as_text(value).size()} + 1;
    }
    CAIRN_INLINE static std::size_t levels(Encoder& /*encoder*/, const T& /*value*/) { return 0; }
    CAIRN_INLINE static std::byte* store(Encoder& /*encoder*/, std::byte* to, std::string_view id, const T& value) {
        const Bytes text = bytes_of(as_text(value));
        to = store_header(to, id, Type::string, text.size() + 1);
        copy_bytes(to, text);
        to[text.size()] = std::byte{0};
        return to + text.size() + 1;
    }
};

template <class T>
struct Flat<T, Shape::sequence> {
    using Column = ColumnWriter<ElementOf<T>>;

    static std::uint64_t size(Encoder& encoder, const T& value) {
        const std::size_t count = size_of(value);
        return array_bytes(count, Column({encoder, 0}).plan(count).bytes);
    }
    static std::size_t levels(Encoder& encoder, const T& value) {
        return 1 + (size_of(value) == 0 ? 0 : Column({encoder, 0}).plan(1).levels);
    }
    CAIRN_INLINE static std::byte* store(Encoder& encoder, std::byte* to, std::string_view id, const T& value) {
        std::byte* start = to + id.size() + header_bytes;
        std::byte* end = store_array(encoder, start, value);
        store_header(to, id, Type::array, static_cast<std::size_t>(end - start));
        return end;
    }

private:
    static std::byte* store_array(Encoder& encoder, std::byte* to, const T& value) {
        const std::size_t count = size_of(value);
        Column column({encoder, 0});
        to = store_array_head(to, count, column.kind());
        if (count == 0) return to;
        std::byte* end = column.place(to, count);
        write_each(column, value, 0);
        return end;
    }
};

CAIRN_API void write_versions(Output& out, const StructInfo& info);

struct NextField {
    Encoder& encoder;
    const FieldKey* key;
};

/// Not inlined, so that there is one copy for each type of member, and not one for each field.
template <class Member>
CAIRN_NOINLINE void write_member(NextField& next, const Member& member) {
    Codec<Member>::write(next.encoder, (next.key++)->id(), member);
}

template <class T, class Indices = typename Members<T>::Indices, class Types = typename Members<T>::Types>
struct FieldsWriter;

template <class T, std::size_t... Index, class... Member>
struct FieldsWriter<T, std::index_sequence<Index...>, TypeList<Member...>> {
    using Parts = Members<T>;
    static_assert(check_fields_are_loadable<T>());

    /// Adds the fields to the list that is open.
    static void write(Encoder& encoder, const T& value) {
        if constexpr (is_flat<T>()) {
            if (std::byte* to = encoder.out.records(size(encoder, value) - 1, levels(encoder, value) - 1))
                store_fields(encoder, to, value);
        } else {
            if constexpr (Parts::info.has_versions()) write_versions(encoder.out, Parts::info);
            Parts::apply(value, [&](const Member&... member) {
                [[maybe_unused]] NextField next{encoder, Parts::keys.data()};
                (write_member<Member>(next, member), ...);
                if constexpr (Parts::keeps_unknown) {
                    const UnknownRecords* unknown = nullptr;
                    (find_unknown_records(unknown, member), ...);
                    write_unknown(encoder, *unknown);
                }
            });
        }
    }

    static std::uint64_t size(Encoder& encoder, const T& value) {
        constexpr std::uint64_t headers = (1 + ... + (Parts::fields[Index].ids.current.size() + header_bytes));
        return Parts::apply(value, [&](const Member&... member) CAIRN_INLINE_LAMBDA {
            return (headers + ... + Flat<Member>::size(encoder, member));
        });
    }

    static std::size_t levels(Encoder& encoder, const T& value) {
        return Parts::apply(value, [&](const Member&... member) CAIRN_INLINE_LAMBDA {
            std::size_t deepest = 0;
            ((deepest = (std::max)(deepest, Flat<Member>::levels(encoder, member))), ...);
            return deepest + 1;
        });
    }

    CAIRN_INLINE static std::byte* store(Encoder& encoder, std::byte* to, std::string_view id, const T& value) {
        std::byte* start = to + id.size() + header_bytes;
        *start = little_order;
        std::byte* end = store_fields(encoder, start + 1, value);
        store_header(to, id, Type::list, static_cast<std::size_t>(end - start));
        return end;
    }

    static std::byte* store_fields(Encoder& encoder, std::byte* to, const T& value) {
        return Parts::apply(value, [&encoder, to](const Member&... member) CAIRN_INLINE_LAMBDA {
            std::byte* next = to;
            ((next = Flat<Member>::store(encoder, next, Parts::keys[Index].id(), member)), ...);
            return next;
        });
    }
};

template <class T>
struct Flat<T, Shape::structure> : FieldsWriter<T> {};

} // namespace cairn::detail
