#include <cairn/detail/reflect/codecs/leaves.hpp>

#include <cairn/detail/access.hpp>

#include "stream/extent.hpp"
#include "stream/references.hpp"

namespace cairn::detail {

bool Budget::allows_unpacking(const Record& source) {
    if (!allows_unpacking_) allows_unpacking_ = stream::extent_of(value_of(source)).row_bytes() <= expanded_bytes_;
    return allows_unpacking_;
}

ColumnState::Item& ColumnState::adopt(std::unique_ptr<Item> item) { return *items_.emplace_back(std::move(item)); }

void ColumnState::truncate(std::size_t count) { items_.resize(count); }

Decoder::Decoder(const Record& record, const LoadOptions& load_options)
    : source(record), json(Access::json_origin(record)), options(load_options), budget(options.limits),
      report(source, options, budget), shared(*this) {}

Decoder::Decoder(View root, const LoadOptions& load_options) : Decoder(Access::as_record(root), load_options) {
    shared.set_document(root);
    if (options.report != nullptr) {
        options.report->missing.clear();
        options.report->unknown.clear();
    }
}

Decoder::~Decoder() = default;

Status Decoder::finish(Outcome outcome) {
    if (outcome == Outcome::done) shared.finish();
    return report.status(outcome);
}

bool Decoder::reserve_memory(const Location& location, std::uint64_t count, std::size_t size) {
    if (budget.take_memory(count * size)) return true;
    report.too_much_memory(location);
    return false;
}

bool Decoder::may_unpack(const Location& elements) {
    if (budget.allows_unpacking(source)) return true;
    report.fail(*elements.parent, stream::too_expanded(options.limits));
    return false;
}

ColumnCursor* Decoder::open_cursor(const Column& column, const Location& location) {
    // The values of other kinds are no larger than their column.
    const bool expands = column.kind == ColumnKind::lists || column.kind == ColumnKind::arrays ||
                         column.kind == ColumnKind::union_of_shapes || column.kind == ColumnKind::dictionary;
    if (expands && !may_unpack(location)) return nullptr;
    ++cursors_opened;
    return &column_state.add<ColumnCursor>(column);
}

Outcome read_block(Decoder& decoder, const Value& from, Block& block, const Location& location) {
    if (from.type != Type::list) return decoder.report.mismatch(location, from, Type::list);
    if (!decoder.reserve_memory(location, from.bytes.size(), 1)) return Outcome::failed;
    block = Block(Access::view(from.bytes));
    // The root has its objects with it.
    const bool is_root = from.bytes.data() == decoder.source.bytes().data();
    if (decoder.options.notices && !is_root && decoder.shared.object_count() != 0 && stream::has_references(from)) {
        decoder.report.notify_once(
            NoticeCode::guessed, location,
            "holds shared pointers, but a Block keeps only their numbers, which a new save changes");
    }
    return Outcome::done;
}

} // namespace cairn::detail
