#include <cairn/detail/reflect/decoder.hpp>

#include "core/text.hpp"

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

} // namespace

/// Elements have no ids, or all the same one. Ids that are numbered, and a single id, may be a struct's too.
bool Decoder::check_element_ids(Bytes records, const Trail& trail, MixedIds mixed_ids) {
    std::string_view first_id;
    std::size_t named = 0;
    bool are_all_same = true;
    while (!records.empty()) {
        const std::string_view id = take_entry(records).id;
        if (id.empty()) continue;
        if (named++ == 0) first_id = id;
        if (is_reserved(id)) {
            fail(trail, found_a_struct(std::string(id)));
            return false;
        }
        if (mixed_ids == MixedIds::refuse && without_number(id) != without_number(first_id)) {
            fail(trail, found_a_struct("the ids " + core::quoted(first_id) + " and " + core::quoted(id)));
            return false;
        }
        are_all_same = are_all_same && id == first_id;
    }
    if (named == 1 || !are_all_same) {
        notify_once(NoticeCode::guessed, trail, "has ids as a struct does, but its records were read by position");
    }
    return true;
}

bool Decoder::elements_of(const Value& from, Column& elements, const Trail& trail, MixedIds mixed_ids) {
    if (from.type == Type::array) {
        elements = column_of_array(from.bytes);
        return true;
    }
    if (from.type != Type::list) {
        mismatch(trail, from, Type::array);
        return false;
    }
    const Bytes records = without_shared(from.bytes.subspan(1));
    elements = {mixed_kind, count_of(records), records};
    return check_element_ids(records, trail, mixed_ids);
}

void Decoder::note_if_struct(Bytes records, const Trail& trail) {
    const std::string_view id = entry_at(records.data()).id;
    if (id != type_id && id != version_id) return;
    notify_once(NoticeCode::guessed, trail,
                "starts with " + std::string(id) + " as a struct does, but was read as a map with that key");
}

bool Decoder::match_by_position(Bytes records, std::span<std::string_view> found, const Trail& trail) {
    records = without_shared(records);
    if (const std::size_t count = count_of(records); count != found.size()) {
        fail(trail, Error(ErrorCode::wrong_type, "wanted a list of " + std::to_string(found.size()) +
                                                     " records, found " + std::to_string(count)));
        return false;
    }
    if (!check_element_ids(records, trail, MixedIds::allow)) return false;
    for (std::string_view& id : found) id = take_entry(records).id;
    return true;
}

} // namespace cairn::detail
