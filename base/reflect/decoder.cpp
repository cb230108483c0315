#include <cairn/detail/reflect/state/decoder.hpp>

#include <cairn/detail/access.hpp>

#include "schema/reading_rules.hpp"
#include "stream/extent.hpp"

namespace cairn::detail {

bool Budget::allows_unpacking(const Record& source) {
    if (!allows_unpacking_) allows_unpacking_ = stream::extent_of(value_of(source)).row_bytes() <= expanded_bytes_;
    return allows_unpacking_;
}

ColumnState::Item& ColumnState::adopt(std::unique_ptr<Item> item) { return *items_.emplace_back(std::move(item)); }

void ColumnState::truncate(std::size_t count) { items_.resize(count); }

Decoder::Decoder(const Record& record, const LoadOptions& load_options)
    : source(record), json(Access::json_origin(record)), options(load_options), budget(options.limits),
      report(source, options, budget), shared(*this), links(*this), postponed(*this) {}

Decoder::Decoder(View root, const LoadOptions& load_options) : Decoder(Access::as_record(root), load_options) {
    shared.set_document(root);
    if (options.report != nullptr) {
        options.report->missing.clear();
        options.report->unknown.clear();
    }
}

Decoder::~Decoder() = default;

Status Decoder::finish(Outcome outcome) {
    if (outcome == Outcome::done && links.is_active() && !report.has_failed()) {
        outcome = links.set_pointers();
        if (outcome == Outcome::done) outcome = postponed.run();
    }
    if (outcome == Outcome::done) shared.finish();
    if (outcome == Outcome::done) links.check_owners();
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

Outcome Decoder::note_short_array(const Location& elements, std::size_t found, std::size_t size) {
    if (check_content != nullptr) return report.fail(*elements.parent, schema::too_few(found, size));
    report.note_missing(elements);
    return Outcome::done;
}

} // namespace cairn::detail
