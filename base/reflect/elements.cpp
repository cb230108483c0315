#include <cairn/detail/reflect/matching.hpp>

#include "core/text.hpp"
#include "stream/references.hpp"

// Reads a list's records as the elements of a sequence, a tuple or a map, unless the list is a struct.
namespace cairn::detail {
namespace {

/// "frame" for "frame12".
std::string_view without_number(std::string_view id) { return id.substr(0, id.find_last_not_of("0123456789") + 1); }

/// The records without the `$shared` that ends a root.
Bytes without_shared(Bytes records) {
    for (Bytes rest = records; !rest.empty();) {
        const Entry record = take_entry(rest);
        if (record.id == shared_id && rest.empty()) return {records.data(), record.start()};
    }
    return records;
}

std::size_t count_of(Bytes records) {
    std::size_t count = 0;
    for (; !records.empty(); take_entry(records)) ++count;
    return count;
}

Error found_a_struct(const std::string& evidence) {
    return {ErrorCode::wrong_type, "wanted a sequence, found a struct or a map, which has " + evidence +
                                       "; read it as one, or add a migration"};
}

/// Elements have no ids, or all the same one. Ids that are numbered, and a single id, may be a struct's too.
bool check_element_ids(Decoder& decoder, Bytes records, const Location& location, MixedIds mixed_ids) {
    std::string_view first_id;
    std::size_t named = 0;
    bool are_all_same = true;
    while (!records.empty()) {
        const std::string_view id = take_entry(records).id;
        if (id.empty()) continue;
        if (named++ == 0) first_id = id;
        if (is_reserved(id)) {
            decoder.report.fail(location, found_a_struct(std::string(id)));
            return false;
        }
        if (mixed_ids == MixedIds::refuse && without_number(id) != without_number(first_id)) {
            decoder.report.fail(location,
                                found_a_struct("the ids " + core::quoted(first_id) + " and " + core::quoted(id)));
            return false;
        }
        are_all_same = are_all_same && id == first_id;
    }
    if (named == 1 || !are_all_same) {
        decoder.report.notify_once(NoticeCode::guessed, location,
                                   "has ids as a struct does, but its records were read by position");
    }
    return true;
}

} // namespace

Error found_a_pointer(std::string_view wanted) {
    return {ErrorCode::wrong_type,
            "wanted " + std::string(wanted) + ", found a shared pointer; read it as a shared_ptr or a weak_ptr"};
}

bool check_no_reference(Decoder& decoder, Bytes records, std::string_view wanted, const Location& location) {
    if (!stream::reference_in(records)) return true;
    decoder.report.fail(location, found_a_pointer(wanted));
    return false;
}

bool elements_of(Decoder& decoder, const Value& from, Column& elements, const Location& location, MixedIds mixed_ids) {
    if (from.type == Type::array) {
        elements = column_of_array(from.bytes);
        return true;
    }
    if (from.type != Type::list) {
        decoder.report.mismatch(location, from, Type::array);
        return false;
    }
    if (!check_no_reference(decoder, from.bytes.subspan(1), "a sequence", location)) return false;
    const Bytes records = without_shared(from.bytes.subspan(1));
    elements = {ColumnKind::records, count_of(records), records};
    return check_element_ids(decoder, records, location, mixed_ids);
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
    records = without_shared(records);
    if (const std::size_t count = count_of(records); count != found.size()) {
        decoder.report.fail(location, Error(ErrorCode::wrong_type, "wanted a list of " + std::to_string(found.size()) +
                                                                       " records, found " + std::to_string(count)));
        return false;
    }
    if (!check_element_ids(decoder, records, location, MixedIds::allow)) return false;
    for (std::string_view& id : found) id = take_entry(records).id;
    return true;
}

} // namespace cairn::detail
