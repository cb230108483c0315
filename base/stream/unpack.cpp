#include "stream/packer.hpp"

namespace cairn::detail {

void Packer::open_lane(std::string_view id, const Column& column) {
    const std::size_t lane = lanes_.size();
    const std::byte* start = column.bytes.data();
    lanes_.push_back(
        {id, column.kind, start, stream::is_sized(column.kind) ? start + column.count * count_bytes : nullptr, 0});
    if (column.kind == Type::list) {
        for (Bytes fields = column.bytes; !fields.empty();) {
            const Entry field = take_entry(fields);
            open_lane(field.id, {field.type, column.count, field.bytes});
        }
    } else if (column.kind == Type::array) {
        open_lane({}, elements_of_arrays(column));
    }
    lanes_[lane].end = lanes_.size();
}

void Packer::move_bytes(const std::byte*& from, std::size_t size) {
    result_.append({from, size});
    from += size;
}

Type Packer::unpack_value(std::size_t lane) {
    const Type kind = lanes_[lane].kind;
    const std::byte*& next = lanes_[lane].next;
    if (kind == mixed_kind) {
        const Entry row = entry_at(next, 0);
        next = row.end();
        result_.append(row.bytes);
        return row.type;
    }
    if (kind == Type::list) {
        *result_.extend(1) = little_order;
        for (std::size_t field = lane + 1; field < lanes_[lane].end; field = lanes_[field].end) {
            append_record(lanes_[field].id, [&] { return unpack_value(field); });
        }
    } else if (stream::is_sized(kind)) {
        move_bytes(lanes_[lane].text, load_count(std::exchange(next, next + count_bytes)));
        if (kind == Type::string) *result_.extend(1) = std::byte{0};
    } else {
        unpack_slice(lane, 1); // A number or an array is laid out just like a column of one.
    }
    return kind;
}

Type Packer::unpack_slice(std::size_t lane, std::size_t count) {
    const Type kind = lanes_[lane].kind;
    const std::byte*& next = lanes_[lane].next;
    if (kind == mixed_kind) {
        const std::byte* start = next;
        for (std::size_t left = count; left > 0; --left) next = entry_at(next, 0).end();
        return pack_rows({start, next});
    }
    if (kind == Type::list) {
        for (std::size_t field = lane + 1; field < lanes_[lane].end; field = lanes_[field].end) {
            append_record(lanes_[field].id, [&] { return unpack_slice(field, count); });
        }
    } else if (scalar_width(kind) != 0) {
        move_bytes(next, count * scalar_width(kind));
    } else {
        const auto sum = static_cast<std::size_t>(stream::sum_of_counts(next, count));
        move_bytes(next, count * count_bytes);
        unpack_elements(lane, sum);
    }
    return kind;
}

/// Appends what follows the counts of some strings, blobs or arrays.
void Packer::unpack_elements(std::size_t lane, std::size_t count) {
    if (stream::is_sized(lanes_[lane].kind)) {
        move_bytes(lanes_[lane].text, count);
    } else if (count != 0) {
        append_kind_and_column([&] { return unpack_slice(lane + 1, count); });
    }
}

} // namespace cairn::detail
