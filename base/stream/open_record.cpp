#include "stream/open_record.hpp"

#include "stream/types.hpp"

namespace cairn::detail {
namespace {

/// The step to a record whose header is at `header`. An array has counted it already if it `is_written`.
RecordPath::Step step_in(Bytes stream, const OpenRecord* parent, std::size_t header, std::string_view id,
                         bool is_written) {
    if (parent != nullptr && parent->array) return {{}, parent->array->count() - (is_written ? 1 : 0)};
    if (stream.empty()) return {std::string(id)};
    const std::size_t records = parent != nullptr ? parent->value + 1 : 1;
    return stream::step_to(stream.data() + records, stream.data() + header, id);
}

} // namespace

RecordPath path_to(Bytes stream, std::span<const OpenRecord> open, std::optional<std::string_view> next_id) {
    RecordPath path;
    const OpenRecord* parent = nullptr;
    for (const OpenRecord& record : open) {
        path.steps.push_back(step_in(stream, parent, record.header, entry_at(&stream[record.header]).id, true));
        parent = &record;
    }
    if (next_id) path.steps.push_back(step_in(stream, parent, stream.size(), *next_id, false));
    return path;
}

} // namespace cairn::detail
