#include <cairn/registry.hpp>

#include "core/text.hpp"

namespace cairn {

std::string_view UnknownObject::stored_type() const {
    return stored_records().get<std::string_view>(detail::type_id).value_or("");
}

void detail::write_unknown(Encoder& encoder, const UnknownRecords& unknown) {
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

void detail::write_unknown_object(Encoder& encoder, std::string_view id, const UnknownObject& object) {
    if (object.stored_records().empty()) {
        encoder.out.fail(id, Error(ErrorCode::invalid, "this placeholder was not loaded, so it holds no object"));
    } else if (Access::pointers(Access::records(object)).are_lost) {
        encoder.out.fail(id, Error(ErrorCode::invalid, "the placeholder for a " + core::quoted(object.stored_type()) +
                                                           " may point to shared objects that could not be kept; "
                                                           "remove it to save without it"));
    } else if (encoder.out.open(id, Type::list)) {
        write_unknown(encoder, Access::records(object));
        encoder.out.close();
    }
}

detail::Outcome detail::read_unknown_object(Decoder& decoder, const Value& from, UnknownObject& object,
                                            const Location& location) {
    if (!decoder.reserve_memory(location, from.bytes.size(), 1)) return Outcome::failed;
    // A root's shared objects are no part of its value.
    const bool is_root = from.bytes.data() == decoder.source.bytes().data();
    std::vector<std::byte> kept{little_order};
    for (Bytes rest = from.bytes.subspan(1); !rest.empty();) {
        const Entry record = take_entry(rest);
        if (!is_root || record.id != shared_id) kept.insert(kept.end(), record.start(), record.end());
    }
    UnknownRecords& records = Access::records(object);
    Access::records(records) = Block(Access::view(kept));
    if (!decoder.shared.keep_objects_of(records, location)) return Outcome::failed;
    std::string text = "unknown type " + core::quoted(object.stored_type()) + " is kept by a placeholder";
    if (Access::pointers(records).are_lost)
        text += ", but can't be saved again, as it may point to shared objects that are not kept";
    decoder.report.notify_once(NoticeCode::placeholder_used, location, text);
    return Outcome::done;
}

} // namespace cairn
