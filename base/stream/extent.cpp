#include "stream/extent.hpp"

#include "core/text.hpp"

#include <algorithm>

namespace cairn::stream {
namespace {

class ExtentCounter {
public:
    Extent extent;

    void value(const Value& value, std::size_t level) {
        count_records(1, value.type, level);
        if (value.type == Type::list) {
            records(value.bytes.subspan(1), level + 1);
        } else if (value.type == Type::array) {
            elements(detail::column_of_array(value.bytes), level + 1);
        } else {
            count_values(value.type, value.bytes.size());
        }
    }

    /// `id_size` is that of the field that the column holds, if any.
    void column(const Column& column, std::size_t level, std::size_t id_size = 0) {
        if (column.kind == mixed_kind) {
            records(column.bytes, level, id_size);
            return;
        }
        count_records(column.count, column.kind, level);
        if (column.kind == Type::list) {
            for (Bytes fields = column.bytes; !fields.empty();) {
                const Entry field = take_entry(fields);
                extent.id_bytes += std::uint64_t{field.id.size()} * column.count;
                this->column({field.type, column.count, field.bytes}, level + 1, field.id.size());
            }
        } else if (column.kind == Type::array) {
            elements(detail::elements_of_arrays(column), level + 1);
        } else {
            count_values(column.kind, column.bytes.size() - (is_sized(column.kind) ? column.count * count_bytes : 0));
        }
    }

private:
    void count_records(std::uint64_t count, Type type, std::size_t level) {
        extent.records += count;
        extent.indentation += count * level;
        if (is_container(type)) extent.levels = std::max(extent.levels, level + 1);
    }

    void count_values(Type type, std::size_t bytes) {
        extent.value_bytes += bytes;
        if (!is_sized(type)) extent.number_bytes += bytes;
    }

    void records(Bytes rest, std::size_t level, std::size_t field_id_size = 0) {
        while (!rest.empty()) {
            const Entry record = take_entry(rest);
            extent.id_bytes += record.id.size();
            if (record.type == Type::null) extent.null_bytes += header_bytes + record.id.size() + field_id_size;
            value(record.value(), level);
        }
    }

    void elements(const Column& all, std::size_t level) {
        const bool are_listed = is_listable(all.kind);
        if (are_listed) extent.listed_numbers += all.count;
        column(all, are_listed ? 0 : level);
    }
};

} // namespace

std::uint64_t Extent::xml_bytes() const {
    constexpr std::uint64_t shortest_element = std::string_view("<null/>\n").size();
    return (records - listed_numbers) * shortest_element + listed_numbers * 2 + indentation * 2 + id_bytes;
}

Extent extent_of(const Value& value) {
    ExtentCounter counter;
    counter.value(value, 0);
    return counter.extent;
}

Extent extent_of(const Column& column) {
    ExtentCounter counter;
    counter.column(column, 0);
    return counter.extent;
}

Result<Extent> check_limits(View view, const Limits& limits) {
    if (view.bytes().size() > largest_stream(limits)) return too_large(limits);
    const Extent extent = extent_of(Value{Type::list, view.bytes()});
    if (extent.levels - 1 > limits.depth) return too_deep(limits);
    return extent;
}

Error too_expanded(const Limits& limits) {
    return core::past_limit("the size with arrays expanded", "expanded_bytes", limits.expanded_bytes);
}

Error too_much_memory(const Limits& limits) {
    return core::past_limit("the memory needed", "memory_bytes", limits.memory_bytes);
}

} // namespace cairn::stream
