#pragma once

#include <cairn/detail/reflect/state/decoder.hpp>
#include <cairn/fields.hpp>

// Finds the stored records for a struct's fields or a container's elements. Unless a function says otherwise, false
// means that the decoder has failed.
namespace cairn::detail {

/// What a struct's migration gave.
struct CAIRN_API Migrated {
    Migrated();
    ~Migrated();

    /// Call it after `match_fields`.
    void restore(std::span<std::string_view> found) const;

    Block block;
    /// Fields for which the block has only a stand-in, each with the id of its record in the stored stream.
    std::vector<std::pair<std::size_t, std::string_view>> untouched;
};

/// Where a list's schema version is older, runs the steps, and points `records` into `migrated`.
CAIRN_API bool bring_up_to_date(Decoder& decoder, const StructInfo& info, Bytes& records, Migrated& migrated,
                                const Location& location);
/// The same for a placeholder, which knows only some of the list's bases. Its other versions are passed over.
bool bring_bases_up_to_date(Decoder& decoder, std::span<const BaseVersion> bases, Bytes& records, Migrated& migrated,
                            const Location& location);
/// For a struct without versions: fails if the list has any.
bool check_has_no_versions(Decoder& decoder, const StructInfo& info, Bytes records, const Location& location);

/// Sets `found[k]` to the id, inside `records`, of field k's record, and leaves it null where there is none.
CAIRN_API bool match_fields(Decoder& decoder, const StructInfo& info, Bytes records, std::span<std::string_view> found,
                            const Location& location, UnknownRecords* unknown);
/// The same for a column of lists. Where that can't be read field by field, returns false without failing.
CAIRN_API bool match_columns(Decoder& decoder, const StructInfo& info, const Column& lists,
                             std::span<std::string_view> found, const Location& location);
/// The same for a tuple.
bool match_by_position(Decoder& decoder, Bytes records, std::span<std::string_view> found, const Location& location);

/// Deals with the records that no field took, as `LoadOptions::unknown_ids` says.
bool check_leftovers(Decoder& decoder, const StructInfo& info, Bytes records, std::span<const std::string_view> found,
                     const Location& location);
/// The same for the fields of a column of lists. Where a row might fail, returns false without failing.
bool check_leftover_columns(Decoder& decoder, const StructInfo& info, Bytes fields,
                            std::span<const std::string_view> found, const Location& location);
/// The same for a list that should hold only `$type` and `$value`.
bool check_beside_value(Decoder& decoder, Bytes records, const Location& location);

/// Fails if the records are those of a shared pointer.
bool check_no_reference(Decoder& decoder, Bytes records, std::string_view wanted, const Location& location);

/// The elements of an array, or the records of a list.
CAIRN_API bool elements_of(Decoder& decoder, const Value& from, Column& elements, const Location& location,
                           MixedIds mixed_ids = MixedIds::refuse);
/// For a list that is read as a map of `values`: fails if it is a struct, a variant or a shared pointer. It may take
/// a `$version` that a salvage lost off `records`.
CAIRN_API bool check_is_map(Decoder& decoder, Bytes& records, TypeSet values, const Location& location);
/// The record `id` of a list that starts with `$type`, such as the type's name itself.
CAIRN_API bool find_tagged(Decoder& decoder, const Value& from, std::string_view id, Value& found,
                           const Location& location);

/// Goes through a struct's fields in turn, once their records are found.
struct CAIRN_API FieldWalk {
    Decoder& decoder;
    const std::string_view* found;
    Location place;

    Value value{};

    /// Moves to the next field, and says whether it is stored.
    CAIRN_INLINE bool advance() {
        ++place.index;
        place.id = found[place.index];
        return place.id.data() != nullptr;
    }
    /// The same among records, not columns. It sets `value`.
    CAIRN_INLINE bool advance_to_record() {
        if (!advance()) return false;
        value = entry_with_id(place.id).value();
        return true;
    }
    /// `advance_to_record`, in less of the caller's code.
    bool advance_to_record_by_call();
    static constexpr std::size_t before_first = ~std::size_t{0};
};

} // namespace cairn::detail
