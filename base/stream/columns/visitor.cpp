#include "stream/columns/visitor.hpp"

#include "core/endian.hpp"
#include "stream/columns/layout.hpp"

namespace cairn::detail {

std::string bytes_text(std::uint64_t count) { return std::to_string(count) + (count == 1 ? " byte" : " bytes"); }

std::uint64_t sum_of_counts(const std::byte* counts, std::size_t count) {
    std::uint64_t sum = 0;
    for (std::size_t i = 0; i < count; ++i) sum += load_count(counts + i * count_bytes);
    return sum;
}

bool ColumnVisitor::value(const Value& value) {
    if (value.type == Type::array) return arrays_layout().visit({ColumnKind::arrays, 1, value.bytes}, *this);
    if (value.type != Type::list) return true;
    for (Bytes rest = value.bytes.subspan(1); !rest.empty();) {
        if (!record(take_entry(rest))) return false;
    }
    return true;
}

bool ColumnVisitor::column(const Column& column) { return layout_of(column.kind).visit(column, *this); }

bool ColumnVisitor::records(const Column& values) {
    for (Bytes rest = values.bytes; !rest.empty();) {
        if (!record(take_entry(rest))) return false;
    }
    return true;
}

bool ColumnVisitor::take_bytes(Bytes& rest, std::uint64_t size, Bytes& taken) {
    if (size > rest.size()) return size_is_too_large(rest, size, rest.size());
    taken = rest.first(static_cast<std::size_t>(size));
    rest = rest.subspan(taken.size());
    return true;
}

bool ColumnVisitor::take_counts(Bytes& rest, std::size_t count, RunRole role, std::uint64_t& sum) {
    if (rest.size() / count_bytes < count) return malformed(rest, "an array's counts are cut short");
    const Bytes counts = rest.first(count * count_bytes);
    sum = sum_of_counts(counts.data(), count);
    rest = rest.subspan(counts.size());
    return run(role, Type::u_int32, counts);
}

bool ColumnVisitor::take_checked_entry(Bytes& rest, Entry& entry, std::endian order) {
    const std::string_view text = text_of(rest);
    std::size_t id_size = short_id_size(rest);
    if (id_size > longest_short_id) id_size = text.substr(0, longest_id + 1).find('\0');
    if (id_size == std::string_view::npos && rest.size() > longest_id) {
        return malformed(rest, "an id is longer than 4096 bytes");
    }
    if (id_size == std::string_view::npos || rest.size() - id_size < header_bytes) {
        return malformed(rest, "a record's header is cut short");
    }
    const std::byte* header = rest.data() + id_size;
    const std::size_t size = order == std::endian::big ? core::load_big_32(header + 2) : load_count(header + 2);
    entry.id = text.substr(0, id_size);
    entry.type = static_cast<Type>(header[1]);
    const Bytes after = rest.subspan(id_size + header_bytes);
    if (size > after.size()) return size_is_too_large(rest, size, after.size());
    entry.bytes = after.first(size);
    rest = after.subspan(size);
    return true;
}

bool ColumnVisitor::expect_end(Bytes rest) {
    if (rest.empty()) return true;
    return malformed(rest, "an array has " + bytes_text(rest.size()) + " left over");
}

bool ColumnVisitor::count_is_too_large(Bytes column, std::uint64_t count) {
    return malformed(column, "an array's count of " + std::to_string(count) + " is too large for its " +
                                 bytes_text(column.size()));
}

CAIRN_NOINLINE bool ColumnVisitor::size_is_too_large(Bytes at, std::uint64_t size, std::size_t room) {
    return malformed(at, "a size of " + bytes_text(size) + " is larger than the " + bytes_text(room) +
                             " left in its parent");
}

} // namespace cairn::detail
