#include <cairn/detail/access.hpp>
#include <cairn/detail/reflect/codecs/leaves.hpp>

#include "core/error.hpp"
#include "stream/references.hpp"
#include "stream/text_origin.hpp"

// A `Block` among a struct's members.
namespace cairn::detail {
namespace {

/// Whether it has pointers, but not their objects.
bool points_outside(View records) {
    const bool may_have_pointers = text_of(records.bytes()).find(reference_id) != std::string_view::npos;
    return may_have_pointers && !records.find(shared_id) && stream::has_references({Type::list, records.bytes()});
}

Error pointer_in_block() {
    return {ErrorCode::wrong_type, "holds a shared pointer, of which a Block would keep only the number; use a struct, "
                                   "with an UnknownRecords for what it doesn't know"};
}

} // namespace

Outcome read_block(Decoder& decoder, const Value& from, Block& block, const Location& location) {
    if (from.type != Type::list) return decoder.report.mismatch(location, from, Type::list);
    const View records = Access::view(from.bytes);
    if (decoder.shared.object_count() != 0 && points_outside(records))
        return decoder.report.fail(location, pointer_in_block());
    if (!decoder.reserve_memory(location, from.bytes.size(), 1)) return Outcome::failed;
    block = stream::copy_of(records, decoder.source);
    return Outcome::done;
}

void Encoding::write_block(Output& out, std::string_view id, View records) {
    if (!block_error_ && !out.has_failed() && points_outside(records))
        block_error_ = pointer_in_block().with_path(out.path_of_next(id));
    note_untyped_records(records);
    note_copy({Type::list, records.bytes()});
    out.copy(id, {Type::list, records.bytes()});
}

void Encoding::note_untyped_records(View records) {
    if (!is_for_json() || options_.schema != nullptr || records.empty() || sorts_for_ != nullptr) return;
    if (std::exchange(has_told_of_untyped_records_, true)) return;
    core::notify(options_.notices,
                 {NoticeCode::inexact,
                  "without a schema, JSON doesn't keep every type and id inside a Block or an UnknownRecords"});
}

} // namespace cairn::detail
