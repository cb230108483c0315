#include <cairn/document_reader.hpp>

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

} // namespace

DocumentReader::DocumentReader(View root, LoadOptions options)
    : root_(root), options_(std::move(options)), decoder_(root, options_) {
    detail::note_file_options(options_);
}

Status DocumentReader::read(const Record& record, detail::FunctionRef<Status(const detail::Location&)> read_there) {
    if (decoder_.report.has_failed()) return decoder_.report.status(detail::Outcome::failed);
    const RecordPath path = record.path();
    if (enters_other_document(root_, path)) {
        return record.blame(
            Error(ErrorCode::invalid, "lies in a document with its own $shared; give that a reader of its own"));
    }
    std::deque<detail::Location> location(1);
    for (const RecordPath::Step& step : path.steps) location.push_back({&location.back(), step.id, step.index});
    return read_there(location.back());
}

} // namespace cairn
