#pragma once

#include <cairn/detail/columns/cursor.hpp>

#include "stream/types.hpp"

namespace cairn::stream {

/// Calls `visit(id, position, value)` for each record of a list or each element of an array, until it returns false.
/// Returns whether it came to the end. A value lasts only during its call.
template <class Visit>
bool for_each_child(const Value& container, Visit&& visit) {
    if (container.type == Type::list) {
        std::size_t position = 0;
        for (Bytes rest = container.bytes.subspan(1); !rest.empty(); ++position) {
            const Entry record = take_entry(rest);
            if (!visit(record.id, position, record.value())) return false;
        }
        return true;
    }
    const Column elements = detail::column_of_array(container.bytes);
    detail::ColumnCursor cursor(elements);
    for (std::size_t position = 0; position < elements.count; ++position) {
        if (!visit(std::string_view(), position, cursor.next())) return false;
    }
    return true;
}

} // namespace cairn::stream
