#include <cairn/detail/reflect/state/matching.hpp>

#include "schema/reading_rules.hpp"
#include "stream/references.hpp"
#include "stream/text_origin.hpp"

// Reads a list's records as the elements of a sequence, a tuple or a map, unless the list is a struct.
namespace cairn::detail {

bool check_no_reference(Decoder& decoder, Bytes records, std::string_view wanted, const Location& location) {
    if (!stream::reference_in(records)) return true;
    decoder.report.fail(location, schema::found_a_pointer(wanted));
    return false;
}

bool elements_of(Decoder& decoder, const Value& from, Column& elements, const Location& location, MixedIds mixed_ids) {
    if (from.type == Type::array) {
        elements = column_of_array(from.bytes);
        return true;
    }
    if (mixed_ids == MixedIds::refuse && decoder.json != nullptr) mixed_ids = MixedIds::refuse_single;
    const Result<Column> found = schema::elements_of(from, mixed_ids);
    if (found) {
        elements = *found;
    } else {
        decoder.report.fail(location, found.error());
    }
    return found.has_value();
}

bool check_is_map(Decoder& decoder, Bytes& records, TypeSet values, const Location& location) {
    if (const std::optional<std::uint32_t> index = stream::reference_in(records))
        decoder.shared.doubt_map(*index, location);
    const Entry first = entry_at(records.data());
    const bool could_be_value = (values & set_of(first.type)) != 0;
    if (schema::is_lost_version(first) && !could_be_value) take_entry(records);
    const Status is_map = schema::check_is_no_struct(first);
    if (is_map || decoder.options.unknown_ids == UnknownIds::ignore) return true;
    // Up to release 1.1.0, a map with such a key was saved so.
    if (could_be_value && !stream::is_typed(decoder.source)) return true;
    decoder.report.fail(location, is_map.error());
    return false;
}

bool match_by_position(Decoder& decoder, Bytes records, std::span<std::string_view> found, const Location& location) {
    if (decoder.report.outcome_of(location, schema::check_is_tuple(records, found.size())) != Outcome::done)
        return false;
    for (std::string_view& id : found) id = take_entry(records).id;
    return true;
}

} // namespace cairn::detail
