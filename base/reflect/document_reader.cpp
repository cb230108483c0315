#include <cairn/document_reader.hpp>

#include "schema/conform.hpp"

#include <deque>

namespace cairn {
namespace {

std::optional<Record> record_at(View list, const RecordPath::Step& step) {
    std::size_t index = 0;
    for (const Record record : list) {
        if (!step.id.empty() && record.id() != step.id) continue;
        if (index == step.index) return record;
        ++index;
    }
    return std::nullopt;
}

/// Whether the path leads into a list that has its own `$shared`, so that the pointers in it don't mean the root's.
bool enters_other_document(View list, const RecordPath& path) {
    for (const RecordPath::Step& step : path.steps) {
        const std::optional<Record> record = record_at(list, step);
        if (!record || record->type() != Type::list) return false;
        list = *record->as<View>();
        if (list.find(detail::shared_id)) return true;
    }
    return false;
}

std::optional<Result<Block>> resolve_document(View root, const LoadOptions& options) {
    if (!schema::has_typed_values(root)) return std::nullopt;
    return schema::resolve_typed_values(root, options.limits, options.memory);
}

/// A block of one record, which is that of the JSON document with each `$as` resolved.
Result<Block> resolve_record(const Record& record, View document, const LoadOptions& options) {
    Writer writer(options.limits, options.memory);
    writer.put("record", record);
    Result<Block> alone = writer.finish();
    if (!alone) return alone;
    detail::Access::scope(*alone).json = detail::Access::outermost_scope(detail::Access::as_record(document))->json;
    return schema::resolve_typed_values(alone->view(), options.limits, options.memory);
}

} // namespace

DocumentReader::DocumentReader(View root, LoadOptions options)
    : root_(root), options_(std::move(options)), resolved_(resolve_document(root, options_)),
      decoder_(resolved_ && *resolved_ ? (*resolved_)->view() : root, options_) {}

Status DocumentReader::read(const Record& record, ReadValue read_value) {
    if (Status usable = detail::refuse_backend_options(options_); !usable) return usable;
    if (resolved_ && !*resolved_) return resolved_->error();
    if (decoder_.report.has_failed()) return decoder_.report.status(detail::Outcome::failed);
    const RecordPath path = record.path();
    if (enters_other_document(root_, path)) {
        return record.blame(
            Error(ErrorCode::invalid, "lies in a document with its own $shared; give that a reader of its own"));
    }
    std::deque<detail::Location> location(1);
    for (const RecordPath::Step& step : path.steps) location.push_back({&location.back(), step.id, step.index});
    if (!resolved_) return read_value(detail::value_of(record), location.back());
    const Result<Block> alone = resolve_record(record, root_, options_);
    if (!alone) return record.blame(alone.error().with_path({}));
    return read_value(detail::value_of(*alone->view().begin()), location.back());
}

} // namespace cairn
