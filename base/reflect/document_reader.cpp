#include <cairn/document_reader.hpp>

#include <algorithm>
#include <deque>

namespace cairn {
namespace {

/// Whether the path leads into a list with shared objects of its own, which its pointers mean.
bool enters_other_document(View list, const RecordPath& path) {
    for (const RecordPath::Step& step : path.steps) {
        std::size_t passed = 0;
        const auto record = std::find_if(list.begin(), list.end(), [&](const Record& each) {
            return (step.id.empty() || each.id() == step.id) && passed++ == step.index;
        });
        if (record == list.end() || (*record).type() != Type::list) return false;
        list = *(*record).as<View>();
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
