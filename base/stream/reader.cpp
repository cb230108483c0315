#include <cairn/reader.hpp>

#include "stream/types.hpp"

namespace cairn {

std::optional<Record> Reader::search(std::string_view id, View::Iterator from, View::Iterator to) {
    while (from != to) {
        const Record record = *from++;
        if (record.id() != id) continue;
        position_ = from;
        last_id_ = record.id();
        return record;
    }
    return std::nullopt;
}

std::optional<Record> Reader::next(std::string_view id) { return search(id, position_, view_.end()); }

std::optional<Record> Reader::find(std::string_view id) {
    const std::optional<Record> record = next(id);
    // A repeated id must come to an end, so only another id starts again from the top.
    if (record || last_id_ == id) return record;
    return search(id, view_.begin(), position_);
}

Result<Record> Reader::at(std::string_view id) {
    if (const std::optional<Record> record = find(id)) return *record;
    const Error missing = stream::no_such_record(id);
    return view_.blame(last_id_ == id ? missing.with_cause("no further record has this id") : missing);
}

} // namespace cairn
