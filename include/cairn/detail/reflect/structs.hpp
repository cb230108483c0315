#pragma once

#include <cairn/detail/reflect/members.hpp>

// A struct as one list of records.
namespace cairn::detail {

/// Its records are written after all fields, so that none of them can hide one.
template <class T>
struct Codec<T, Shape::unknown_records> {
    static void write(Encoder& /*encoder*/, std::string_view /*id*/, const T& /*value*/) {}
    static Outcome read(Decoder& /*decoder*/, const Value& /*from*/, T& /*value*/, const Trail& /*trail*/) {
        return Outcome::done;
    }
};

template <class Unknown, class Member>
void find_unknown_records(Unknown*& found, Member& member) {
    if constexpr (std::is_same_v<std::remove_const_t<Member>, UnknownRecords>) found = &member;
}

/// Not inlined, so that there is one copy for each type of member, and not one for each field.
template <class Member>
CAIRN_NOINLINE bool read_member(Decoder& decoder, const Trail& place, Member& member, Outcome& whole,
                                bool is_required) {
    if (place.id.data() == nullptr) return true;
    const Value from = entry_with_id(place.id).value();
    return go_on(whole, Codec<Member>::read(decoder, from, member, place), is_required);
}

template <class T, class Indices = typename Members<T>::Indices, class Types = typename Members<T>::Types>
struct StructCodec;

template <class T, std::size_t... Index, class... Member>
struct StructCodec<T, std::index_sequence<Index...>, TypeList<Member...>> {
    using Parts = Members<T>;
    static constexpr bool keeps_unknown = (std::is_same_v<Member, UnknownRecords> || ...);

    static void write_fields(Encoder& encoder, const T& value) {
        if constexpr (Parts::info.schema.version != 0) encoder.out.scalar(version_id, Parts::info.schema.version);
        Parts::apply(value, [&](const Member&... member) {
            (Codec<Member>::write(encoder, Parts::fields[Index].ids.current, member), ...);
            if constexpr (keeps_unknown) {
                const UnknownRecords* unknown = nullptr;
                (find_unknown_records(unknown, member), ...);
                write_unknown(encoder.out, *unknown);
            }
        });
    }

    static Outcome read_fields(Decoder& decoder, Bytes records, T& value, const Trail& trail) {
        if constexpr (Parts::info.schema.version == 0) {
            return read_current(decoder, records, value, trail);
        } else {
            std::optional<Block> migrated;
            if (!decoder.bring_up_to_date(Parts::info, records, migrated, trail)) return Outcome::failed;
            return read_current(decoder, records, value, trail);
        }
    }

    static Outcome read_current(Decoder& decoder, Bytes records, T& value, const Trail& trail) {
        const Outcome outcome = Parts::apply(value, [&](Member&... member) {
            UnknownRecords* unknown = nullptr;
            if constexpr (keeps_unknown) (find_unknown_records(unknown, member), ...);
            std::array<std::string_view, sizeof...(Member)> found;
            if (!decoder.match(Parts::info, records, found, trail, unknown)) return Outcome::failed;
            Outcome whole = Outcome::done;
            static_cast<void>(
                (read_member(decoder, {&trail, found[Index], Index}, member, whole, Parts::fields[Index].is_required) &&
                 ...));
            return whole;
        });
        return outcome == Outcome::done ? run_hook(decoder, Parts::hook, value, trail) : outcome;
    }
};

template <class T>
struct Codec<T, Shape::structure> {
    static void write(Encoder& encoder, std::string_view id, const T& value) {
        if (!encoder.out.open(id, Type::list)) return;
        StructCodec<T>::write_fields(encoder, value);
        encoder.out.close();
    }

    static Outcome read(Decoder& decoder, const Value& from, T& value, const Trail& trail) {
        if (from.type != Type::list) return decoder.mismatch(trail, from, Type::list);
        return StructCodec<T>::read_fields(decoder, from.bytes.subspan(1), value, trail);
    }
};

} // namespace cairn::detail
