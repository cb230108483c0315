#pragma once

#include <cairn/detail/reflect/struct_writer.hpp>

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

/// Not inlined, so that there is one copy for each type of member, and not one for each field.
template <class Member>
CAIRN_NOINLINE bool read_member(FieldWalk& walk, Member& member) {
    if (!walk.advance()) return true;
    const Outcome outcome = Codec<Member>::read(walk.decoder, entry_with_id(walk.place.id).value(), member, walk.place);
    return go_on(walk.whole, outcome, walk.info.fields[walk.place.index].is_required);
}

template <class T, class Indices = typename Members<T>::Indices, class Types = typename Members<T>::Types>
struct FieldsReader;

template <class T, std::size_t... Index, class... Member>
struct FieldsReader<T, std::index_sequence<Index...>, TypeList<Member...>> {
    using Parts = Members<T>;

    static Outcome read(Decoder& decoder, Bytes records, T& value, const Trail& trail) {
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
            if constexpr (Parts::keeps_unknown) (find_unknown_records(unknown, member), ...);
            std::array<std::string_view, sizeof...(Member)> found;
            if (!decoder.match(Parts::info, records, found, trail, unknown)) return Outcome::failed;
            FieldWalk walk{decoder, Parts::info, found.data(), {&trail, {}, FieldWalk::before_first}};
            static_cast<void>((read_member(walk, member) && ...));
            return walk.whole;
        });
        return outcome == Outcome::done ? run_hook(decoder, Parts::hook, value, trail) : outcome;
    }
};

template <class T>
struct Codec<T, Shape::structure> {
    static void write(Encoder& encoder, std::string_view id, const T& value) {
        if (!encoder.out.open(id, Type::list)) return;
        FieldsWriter<T>::write(encoder, value);
        encoder.out.close();
    }

    static Outcome read(Decoder& decoder, const Value& from, T& value, const Trail& trail) {
        if (from.type != Type::list) return decoder.mismatch(trail, from, Type::list);
        return FieldsReader<T>::read(decoder, from.bytes.subspan(1), value, trail);
    }
};

} // namespace cairn::detail
