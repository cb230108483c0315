#include "schema/shared_table.hpp"

#include <cairn/detail/access.hpp>
#include <cairn/detail/reserved_ids.hpp>

#include "stream/extent.hpp"
#include "stream/references.hpp"

namespace cairn::schema {

std::optional<std::uint32_t> index_in_pointer(const Value& pointer) {
    if (std::uint32_t index = 0; detail::read_scalar(pointer, index)) return index;
    return stream::as_reference(pointer);
}

Result<SharedTable::Object*> SharedTable::find(const Value& pointer) {
    const std::optional<std::uint32_t> index = index_in_pointer(pointer);
    if (!index) return not_a_pointer(pointer);
    if (!unpacked_) unpacked_ = unpack();
    if (!*unpacked_) return unpacked_->error();
    if (*index >= objects_.size()) return no_such_object(*index, objects_.size());
    return &objects_[*index];
}

Status SharedTable::unpack() {
    const std::optional<Record> array = document_.find(detail::shared_id);
    if (!array) return no_shared_objects();
    const Result<Column> elements = elements_of(detail::value_of(*array), MixedIds::refuse);
    if (!elements)
        return elements.error().with_cause("points into $shared, which is unsound: " + elements.error().cause());
    const Column& column = *elements;
    if (stream::extent_of(column).row_bytes() + std::uint64_t{column.count} * sizeof(Object) > limits_.memory_bytes)
        return stream::too_much_memory(limits_);
    detail::ColumnCursor cursor(column);
    for (std::size_t index = 0; index < column.count; ++index) {
        const Value value = cursor.next();
        objects_.push_back({index, value.type, {value.bytes.begin(), value.bytes.end()}});
    }
    return {};
}

} // namespace cairn::schema
