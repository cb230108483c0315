#include <cairn/registry.hpp>

#include "core/text.hpp"

namespace cairn {

std::string_view UnknownObject::stored_type() const {
    return stored_records().get<std::string_view>(detail::type_id).value_or("");
}

namespace detail {
namespace {

/// As a subclass stores them.
std::vector<BaseVersion> versions_of(const KnownPart& known) {
    if (known.info == nullptr) return {};
    std::vector<BaseVersion> versions;
    if (known.version.schema.version != 0) versions.push_back(known.version);
    versions.insert(versions.end(), known.info->base_versions.begin(), known.info->base_versions.end());
    return versions;
}

/// The id under which the known part itself stores this record. Empty if it is none of its records.
std::string_view known_id(const KnownPart& known, std::string_view id) {
    if (known.info == nullptr) return {};
    if (const std::optional<std::size_t> field = known.info->field_called(id)) return known.info->fields[*field].id();
    if (known.version.schema.version != 0 && known.version.is_stored_as(id)) return version_id;
    const auto is_its = [&](const BaseVersion& base) { return base.is_stored_as(id); };
    const auto base = std::ranges::find_if(known.info->base_versions, is_its);
    return base != known.info->base_versions.end() ? base->id : std::string_view();
}

/// The stored records, with the known part's fields and versions as the object has them now.
void write_merged(Encoder& encoder, const UnknownRecords& stored, const KnownPart& known, const void* whole) {
    Output side(encoder.out, encoder.out.depth());
    Encoder aside{side, encoder.encoding};
    if (known.write != nullptr) known.write(aside, whole);
    const Result<Bytes> stream = side.stream();
    if (!stream) {
        encoder.out.fail(stream.error());
        return;
    }
    std::vector<Entry> unwritten;
    for (Bytes rest = stream->subspan(1); !rest.empty();) unwritten.push_back(take_entry(rest));
    const auto write_known = [&](const Entry& record) {
        encoder.out.copy(record.id == version_id ? known.version.id : record.id, record.value());
    };
    encoder.encoding.note_untyped_records(stored.view());
    for (const Record record : stored.view()) {
        const std::string_view id = known_id(known, record.id());
        if (id.empty()) {
            encoder.encoding.write_kept(encoder.out, record.id(), value_of(record), Access::pointers(stored).objects);
        } else if (const auto own = std::ranges::find(unwritten, id, &Entry::id); own != unwritten.end()) {
            write_known(*own);
            unwritten.erase(own);
        }
    }
    for (const Entry& record : unwritten) write_known(record);
}

/// Reads the records that are fields of the known part, all of which are up to date.
Outcome read_known(Decoder& decoder, View stored, const KnownPart& known, void* whole, const Location& location) {
    Writer own(decoder.options.limits, decoder.options.memory);
    write_versions(Access::output(own), *known.info);
    for (const Record record : stored) {
        if (known.info->field_called(record.id())) Access::output(own).copy(record.id(), value_of(record));
    }
    const Result<View> records = own.view();
    if (!records) return decoder.report.fail(location, records.error());
    return known.read(decoder, records->bytes().subspan(1), whole, location);
}

} // namespace

void write_unknown(Encoder& encoder, const UnknownRecords& unknown) {
    const auto& pointers = Access::pointers(unknown);
    if (pointers.are_lost) {
        encoder.out.fail(Error(ErrorCode::invalid,
                               "its unknown records may point to shared objects, whose numbers a new save changes; "
                               "empty the UnknownRecords to save without them"));
    }
    encoder.encoding.note_untyped_records(unknown.view());
    for (const Record record : unknown.view()) {
        encoder.encoding.write_kept(encoder.out, record.id(), value_of(record), pointers.objects);
    }
}

void write_unknown_object(Encoder& encoder, std::string_view id, const UnknownObject& object, const KnownPart& known,
                          const void* whole) {
    if (object.stored_records().empty()) {
        encoder.out.fail(id, Error(ErrorCode::invalid, "this placeholder was not loaded, so it holds no object"));
    } else if (Access::pointers(Access::records(object)).are_lost) {
        encoder.out.fail(id, Error(ErrorCode::invalid, "the placeholder for a " + core::quoted(object.stored_type()) +
                                                           " may point to shared objects that could not be kept; "
                                                           "remove it to save without it"));
    } else if (encoder.out.open(id, Type::list)) {
        write_merged(encoder, Access::records(object), known, whole);
        encoder.out.close();
    }
}

Outcome read_unknown_object(Decoder& decoder, const Value& from, UnknownObject& object, const KnownPart& known,
                            void* whole, const Location& location) {
    if (!decoder.reserve_memory(location, from.bytes.size(), 1)) return Outcome::failed;
    const Bytes stored = from.bytes.subspan(1);
    Bytes current = stored;
    Migrated migrated;
    if (!bring_bases_up_to_date(decoder, versions_of(known), current, migrated, location)) return Outcome::failed;
    const bool is_migrated = current.data() != stored.data();
    // A root's shared objects are no part of its value.
    const bool is_root = from.bytes.data() == decoder.source.bytes().data();
    std::vector<std::byte> kept{little_order};
    for (Bytes rest = stored; !rest.empty();) {
        const Entry record = take_entry(rest);
        const bool is_kept = (!is_root || record.id != shared_id) && (!is_migrated || is_reserved(record.id));
        if (is_kept) kept.insert(kept.end(), record.start(), record.end());
    }
    if (is_migrated) kept.insert(kept.end(), current.begin(), current.end());
    UnknownRecords& records = Access::records(object);
    Access::records(records) = Block(Access::view(kept));
    if (!decoder.shared.keep_objects_of(records, location)) return Outcome::failed;
    std::string text = "unknown type " + core::quoted(object.stored_type()) + " is kept by a placeholder";
    if (Access::pointers(records).are_lost)
        text += ", but can't be saved again, as it may point to shared objects that are not kept";
    decoder.report.notify_once(NoticeCode::placeholder_used, location, text);
    return known.info != nullptr ? read_known(decoder, records.view(), known, whole, location) : Outcome::done;
}

} // namespace detail
} // namespace cairn
