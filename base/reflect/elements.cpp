#include <cairn/detail/reflect/state/matching.hpp>

#include "schema/reading_rules.hpp"
#include "stream/references.hpp"

// Reads a list's records as the elements of a sequence, a tuple or a map, unless the list is a struct.
namespace cairn::detail {
namespace {

bool accept_elements(Decoder& decoder, const Result<schema::Elements>& elements, const Location& location) {
    if (!elements) {
        decoder.report.fail(location, elements.error());
    } else if (elements->are_guessed) {
        decoder.report.notify_once(NoticeCode::guessed, location,
                                   "has ids as a struct does, but its records were read by position");
    }
    return elements.has_value();
}

} // namespace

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
    const Result<schema::Elements> found = schema::elements_of(from, mixed_ids);
    if (found) elements = found->column;
    return accept_elements(decoder, found, location);
}

void note_if_struct(Decoder& decoder, Bytes records, const Location& location) {
    if (const std::optional<std::uint32_t> index = stream::reference_in(records))
        decoder.shared.doubt_map(*index, location);
    const std::string_view id = entry_at(records.data()).id;
    if (id != type_id && id != version_id) return;
    decoder.report.notify_once(NoticeCode::guessed, location,
                               "starts with " + std::string(id) +
                                   " as a struct does, but was read as a map with that key");
}

bool match_by_position(Decoder& decoder, Bytes records, std::span<std::string_view> found, const Location& location) {
    if (!accept_elements(decoder, schema::parts_of_tuple(records, found.size()), location)) return false;
    for (std::string_view& id : found) id = take_entry(records).id;
    return true;
}

} // namespace cairn::detail
