#include <cairn/detail/access.hpp>
#include <cairn/detail/columns/lists.hpp>
#include <cairn/detail/reflect/state/matching.hpp>

#include "schema/reading_rules.hpp"
#include "stream/references.hpp"
#include "stream/text_origin.hpp"

#include <algorithm>

// Pairs a list's records with a struct's fields, and deals with those that are left over on either side.
namespace cairn::detail {
namespace {

bool is_absent(std::string_view id) { return id.data() == nullptr; }

CAIRN_INLINE bool have_same_word(const std::byte* a, const std::byte* b) { return std::memcmp(a, b, 4) == 0; }

/// Ids are too short to repay a call to memcmp, so they are compared in words, of which the last may overlap.
CAIRN_INLINE bool starts_with_id(Bytes records, std::string_view id) {
    if (records.size() <= id.size() || records[id.size()] != std::byte{0}) return false;
    const std::byte* stored = records.data();
    const std::byte* wanted = bytes_of(id).data();
    if (id.size() < 4) {
        return id.empty() || (stored[0] == wanted[0] && stored[id.size() / 2] == wanted[id.size() / 2] &&
                              stored[id.size() - 1] == wanted[id.size() - 1]);
    }
    for (std::size_t offset = 0; offset + 4 < id.size(); offset += 4) {
        if (!have_same_word(stored + offset, wanted + offset)) return false;
    }
    return have_same_word(stored + id.size() - 4, wanted + id.size() - 4);
}

/// Takes the records that are the next fields, in order, as nearly all are. Returns how many there were.
std::size_t assign_in_order(const StructInfo& info, Bytes& records, std::span<std::string_view> found) {
    const FieldKey* key = info.fields.data();
    const std::byte* at = records.data();
    const std::byte* const end = at + records.size();
    std::size_t count = 0;
    for (; count < found.size() && !key->holds_unknown && starts_with_id({at, end}, key->id()); ++count, ++key) {
        const std::size_t id_size = key->size;
        found[count] = text_of({at, id_size});
        at = entry_at(at, id_size).end();
    }
    records = {at, end};
    return count;
}

/// Returns whether every record was taken, and every field was given one.
bool assign(const StructInfo& info, Bytes records, std::span<std::string_view> found) {
    if (!info.is_positional && starts_with_id(records, type_id)) take_entry(records);
    if (info.schema.version != 0 && starts_with_id(records, version_id)) take_entry(records);
    for (const BaseVersion& base : info.base_versions) {
        if (starts_with_id(records, base.id)) take_entry(records);
    }
    const std::size_t next = assign_in_order(info, records, found);
    if (records.empty() && next == found.size()) return true;

    while (!records.empty() && !info.is_positional) {
        const std::string_view id = take_entry(records).id;
        for (std::size_t field = next; field < found.size(); ++field) {
            const FieldKey& key = info.fields[field];
            // The first record of an id counts, and the current id beats a former one.
            const bool is_better =
                id == key.id() ? found[field] != id : is_absent(found[field]) && info.was_called(field, id);
            if (is_better && !key.holds_unknown) found[field] = id;
        }
    }
    return false;
}

std::optional<std::size_t> first_missing_requirement(const StructInfo& info, std::span<const std::string_view> found) {
    for (std::size_t field = 0; field < found.size(); ++field) {
        if (info.fields[field].is_required && is_absent(found[field])) return field;
    }
    return std::nullopt;
}

bool all_have_version(const Column& lists, std::string_view id, std::uint32_t version) {
    const std::optional<Column> stored = find_field(lists, id);
    if (!stored) return version == 0;
    if (stored->kind != FixedColumn<std::uint32_t>::kind) return false;
    const FixedColumn<std::uint32_t> versions(*stored);
    for (std::size_t row = 0; row < lists.count; ++row) {
        if (versions.at(row) != version) return false;
    }
    return true;
}

bool are_all_current(const StructInfo& info, const Column& lists) {
    return all_have_version(lists, version_id, info.schema.version) &&
           std::ranges::all_of(info.base_versions, [&](const BaseVersion& base) {
               return all_have_version(lists, base.id, base.schema.version);
           });
}

bool has_other_base_version(const StructInfo& info, Bytes fields) {
    while (!fields.empty()) {
        const std::string_view id = take_entry(fields).id;
        if (id.starts_with(base_version_prefix) && std::ranges::count(info.base_versions, id, &BaseVersion::id) == 0)
            return true;
    }
    return false;
}

/// Reports the fields and the records that found no partner, and copies those records to `unknown`.
bool keep_unknown(Decoder& decoder, const StructInfo& info, Bytes records, std::span<const std::string_view> found,
                  const Location& location, UnknownRecords* unknown) {
    if (decoder.options.report == nullptr && unknown == nullptr) return true;
    for (std::size_t field = 0; field < found.size(); ++field) {
        if (is_absent(found[field]) && !info.fields[field].holds_unknown)
            decoder.report.note_missing({&location, info.fields[field].id()});
    }
    std::vector<std::byte> kept;
    for (std::size_t index = 0; !records.empty(); ++index) {
        const Entry record = take_entry(records);
        const auto is_this = [&](std::string_view id) { return id.data() == record.id.data(); };
        if (is_reserved(record.id) || std::ranges::any_of(found, is_this) || info.is_retired(record.id)) continue;
        decoder.report.note_unknown({&location, record.id, index});
        // A second copy of a field would be stale in the next save.
        if (unknown == nullptr || info.field_called(record.id)) continue;
        if (kept.empty()) kept.push_back(little_order);
        kept.insert(kept.end(), record.start(), record.end());
    }
    if (unknown != nullptr && decoder.reserve_memory(location, kept.size(), 1)) {
        Access::records(*unknown) = kept.empty() ? Block() : stream::copy_of(Access::view(kept), decoder.source);
        decoder.shared.keep_objects_of(*unknown, location);
    }
    return !decoder.report.has_failed();
}

bool match_out_of_order(Decoder& decoder, const StructInfo& info, Bytes records, std::span<std::string_view> found,
                        const Location& location, UnknownRecords* unknown) {
    if (!check_no_reference(decoder, records, "a struct", location)) return false;
    if (info.is_positional) return match_by_position(decoder, records, found, location);
    if (!info.has_versions() && !check_has_no_versions(decoder, info, records, location)) return false;
    if (const Status has_ids = schema::check_has_ids(records); !has_ids) {
        decoder.report.fail(location, has_ids.error());
        return false;
    }
    if (const std::optional<std::size_t> field = first_missing_requirement(info, found)) {
        decoder.report.fail({&location, info.fields[*field].id()}, schema::required_but_missing());
        return false;
    }
    return check_leftovers(decoder, info, records, found, location) &&
           keep_unknown(decoder, info, records, found, location, unknown);
}

} // namespace

bool match_fields(Decoder& decoder, const StructInfo& info, Bytes records, std::span<std::string_view> found,
                  const Location& location, UnknownRecords* unknown) {
    return assign(info, records, found) || match_out_of_order(decoder, info, records, found, location, unknown);
}

bool match_columns(Decoder& decoder, const StructInfo& info, const Column& lists, std::span<std::string_view> found,
                   const Location& location) {
    if (lists.kind != ColumnKind::lists) return false;
    // Neither a version nor a reference is a field, so a column of just the fields has none.
    if (!info.has_versions() && assign(info, lists.bytes, found)) return true;
    std::ranges::fill(found, std::string_view());
    if (stream::reference_field(lists) || !are_all_current(info, lists)) return false;
    if (assign(info, lists.bytes, found)) return true;
    // A row's error names its element, so whatever would fail is left to be read row by row.
    if (info.is_positional || !schema::check_has_ids(lists.bytes) || first_missing_requirement(info, found) ||
        has_other_base_version(info, lists.bytes))
        return false;
    if (!check_leftover_columns(decoder, info, lists.bytes, found, location)) return false;
    keep_unknown(decoder, info, lists.bytes, found, location, nullptr);
    return true;
}

bool FieldWalk::advance_to_record_by_call() { return advance_to_record(); }

} // namespace cairn::detail
