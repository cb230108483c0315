#pragma once

#include <cairn/detail/reflect/codecs/struct_writer.hpp>
#include <cairn/detail/reflect/codecs/targets.hpp>

// A struct as one list of records.
namespace cairn::detail {

/// Its records are written after all fields, so that none of them can hide one.
template <class T>
struct Codec<T, Shape::unknown_records> {
    static void write(Encoder& /*encoder*/, std::string_view /*id*/, const T& /*value*/) {}
    static Outcome read(Decoder& /*decoder*/, const Value& /*from*/, T& /*value*/, const Location& /*location*/) {
        return Outcome::done;
    }
};

/// False after a failure. Not inlined, so that there is one copy for each type of member, and not one for each field.
template <class Member>
CAIRN_NOINLINE bool read_member(FieldWalk& walk, Member& member) {
    // A call would take as long as reading one of these, and there are few such types.
    constexpr bool is_simple = Scalar<Member> || Text<Member>;
    const bool is_stored = is_simple ? walk.advance_to_record() : walk.advance_to_record_by_call();
    if (!is_stored) return true;
    return Codec<Member>::read(walk.decoder, walk.value, member, walk.place) != Outcome::failed;
}

template <class T, class Indices = typename Members<T>::Indices, class Types = typename Members<T>::Types>
struct FieldsReader;

template <class T, std::size_t... Index, class... Member>
struct FieldsReader<T, std::index_sequence<Index...>, TypeList<Member...>> {
    using Parts = Members<T>;

    using Found = std::array<std::string_view, sizeof...(Member)>;

    static Outcome read(Decoder& decoder, Bytes records, T& value, const Location& location) {
        if constexpr (!Parts::info.has_versions()) {
            return read_current(decoder, records, nullptr, value, location);
        } else {
            Migrated migrated;
            if (!bring_up_to_date(decoder, Parts::info, records, migrated, location)) return Outcome::failed;
            return read_current(decoder, records, &migrated, value, location);
        }
    }

    static Outcome probe(Decoder& decoder, Bytes records, const Location& location) {
        Migrated migrated;
        if (!bring_up_to_date(decoder, Parts::info, records, migrated, location)) return Outcome::failed;
        return probe_current(decoder, records, &migrated, location);
    }

private:
    static Outcome probe_current(Decoder& decoder, Bytes records, [[maybe_unused]] const Migrated* migrated,
                                 const Location& location) {
        Found found;
        if (!match_fields(decoder, Parts::info, records, found, location, nullptr)) return Outcome::failed;
        if constexpr (Parts::info.has_versions()) migrated->restore(found);
        Outcome outcome = Outcome::done;
        (probe_field<Index, Member>(decoder, found[Index], location, outcome), ...);
        return outcome;
    }

    template <std::size_t Field, class FieldType>
    static void probe_field(Decoder& decoder, std::string_view id, const Location& location, Outcome& outcome) {
        if constexpr (may_skip_its_struct<T, Field, FieldType>()) {
            if (outcome != Outcome::done || id.data() == nullptr) return;
            outcome = detail::probe<FieldType>(decoder, entry_with_id(id).value(), {&location, id, Field});
        }
    }

    static Outcome read_current(Decoder& decoder, Bytes records, [[maybe_unused]] const Migrated* migrated, T& value,
                                const Location& location) {
        if constexpr (may_be_skipped<T>()) {
            const Outcome probed =
                decoder.skips_unknown() ? probe_current(decoder, records, migrated, location) : Outcome::done;
            if (probed != Outcome::done) return probed;
        }
        const Outcome outcome = Parts::apply(value, [&](Member&... member) {
            UnknownRecords* unknown = nullptr;
            if constexpr (Parts::keeps_unknown) (find_unknown_records(unknown, member), ...);
            Found found;
            if (!match_fields(decoder, Parts::info, records, found, location, unknown)) return Outcome::failed;
            if constexpr (Parts::info.has_versions()) migrated->restore(found);
            [[maybe_unused]] FieldWalk walk{decoder, found.data(), {&location, {}, FieldWalk::before_first}};
            return (read_member(walk, member) && ...) ? Outcome::done : Outcome::failed;
        });
        return outcome == Outcome::done ? finish_struct(decoder, value, location) : outcome;
    }
};

template <class T>
struct Codec<T, Shape::structure> {
    static void write(Encoder& encoder, std::string_view id, const T& value) {
        if (!encoder.out.open(id, Type::list)) return;
        FieldsWriter<T>::write(encoder, value);
        encoder.out.close();
    }

    static Outcome read(Decoder& decoder, const Value& from, T& value, const Location& location) {
        return with_records(decoder, from, location,
                            [&](Bytes records) { return FieldsReader<T>::read(decoder, records, value, location); });
    }

    static Outcome probe(Decoder& decoder, const Value& from, const Location& location) {
        return with_records(decoder, from, location,
                            [&](Bytes records) { return FieldsReader<T>::probe(decoder, records, location); });
    }

private:
    template <class Use>
    CAIRN_INLINE static Outcome with_records(Decoder& decoder, const Value& from, const Location& location, Use use) {
        const auto use_list = [&](const Value& list) {
            if (list.type != Type::list) return decoder.report.mismatch(location, list, Type::list);
            return use(list.bytes.subspan(1));
        };
        if constexpr (Members<T>::info.is_positional) {
            return decoder.read_stored_form(from, ValueKind::tuple, location, use_list);
        } else {
            return use_list(from);
        }
    }
};

} // namespace cairn::detail
