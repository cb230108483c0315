#include "stream/equality.hpp"

#include <cairn/detail/columns/cursor.hpp>

namespace cairn::stream {
namespace {

bool have_same_records(Bytes a, Bytes b) {
    while (!a.empty() && !b.empty()) {
        const Entry first = take_entry(a);
        const Entry second = take_entry(b);
        if (first.id != second.id || !have_same_data(first.value(), second.value())) return false;
    }
    return a.empty() && b.empty();
}

bool have_same_elements(const Column& a, const Column& b) {
    if (a.count != b.count) return false;
    detail::ColumnCursor first(a);
    detail::ColumnCursor second(b);
    for (std::size_t left = a.count; left > 0; --left) {
        if (!have_same_data(first.next(), second.next())) return false;
    }
    return true;
}

} // namespace

bool have_same_data(const Value& a, const Value& b) {
    if (a.type != b.type) return false;
    if (text_of(a.bytes) == text_of(b.bytes)) return true;
    if (a.type == Type::list) return have_same_records(a.bytes.subspan(1), b.bytes.subspan(1));
    if (a.type == Type::array) {
        return have_same_elements(detail::column_of_array(a.bytes), detail::column_of_array(b.bytes));
    }
    return false;
}

} // namespace cairn::stream
