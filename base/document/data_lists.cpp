#include "document/data_lists.hpp"

#include <cairn/detail/reserved_ids.hpp>

namespace cairn::detail {
namespace {

/// A root has `$shared` after the ids of its value.
std::uint64_t hash_of_ids(const stream::Cells& records) {
    std::uint64_t ids = 0;
    for (std::size_t position = 0; position < records.size(); ++position) {
        if (records.id(position) != shared_id) ids = stream::mix(ids, records.id(position));
    }
    return ids;
}

} // namespace

void DataLists::add(std::uint64_t ids, Kind kind) {
    Kind& known = kinds_[ids];
    known = std::max(known, kind);
}

void DataLists::add_all(const stream::Cell& value) {
    const stream::Cells children(value);
    if (value.type() == Type::list) add(hash_of_ids(children), Kind::ordered);
    if (children.are_numbers()) return;
    for (std::size_t position = 0; position < children.size(); ++position) add_all(children[position]);
}

DataLists::Kind DataLists::kind_of(const stream::Cells& records) const {
    const auto found = kinds_.find(hash_of_ids(records));
    return found != kinds_.end() ? found->second : Kind::fields;
}

} // namespace cairn::detail
