#include <cairn/document_reader.hpp>

#include <deque>

namespace cairn {

DocumentReader::DocumentReader(View root, LoadOptions options)
    : root_(root), options_(std::move(options)), decoder_(root, options_) {
    detail::note_file_options(options_);
}

Status DocumentReader::read(const Record& record, detail::FunctionRef<Status(const detail::Location&)> read_there) {
    if (decoder_.report.has_failed()) return decoder_.report.status(detail::Outcome::failed);
    const RecordPath path = record.path();
    std::deque<detail::Location> location(1);
    for (const RecordPath::Step& step : path.steps) location.push_back({&location.back(), step.id, step.index});
    return read_there(location.back());
}

} // namespace cairn
