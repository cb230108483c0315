#include "stream/extent.hpp"

#include "core/error.hpp"
#include "stream/columns/layout.hpp"

#include <algorithm>

namespace cairn::stream {
namespace {

class ExtentCounter final : public detail::ColumnVisitor {
public:
    Extent extent;

    bool value(const Value& value) override {
        count_records(1, value.type);
        if (!is_container(value.type)) {
            count_values(value.type, value.bytes.size());
            return true;
        }
        return one_level_down(0, [&] { return ColumnVisitor::value(value); });
    }

    bool column(const Column& values) override {
        if (const std::optional<Type> type = type_in(values.kind)) {
            count_records(values.count, *type);
            count_values(*type, detail::layout_of(values.kind).value_bytes(values));
            if (type == Type::array) return one_level_down(0, [&] { return ColumnVisitor::column(values); });
        }
        return ColumnVisitor::column(values);
    }

private:
    bool record(const Entry& record) override {
        extent.id_bytes += record.id.size();
        if (record.type == Type::null) extent.null_bytes += record.id.size();
        return value(record.value());
    }

    bool field(std::string_view id, const Column& values) override {
        extent.id_bytes += std::uint64_t{id.size()} * values.count;
        return one_level_down(id.size(), [&] { return column(values); });
    }

    bool elements(const Column& values) override {
        if (!listed_type(values)) return column(values);
        // They share lines, so they aren't indented one by one.
        extent.listed_numbers += values.count;
        const std::size_t level = std::exchange(level_, 0);
        column(values);
        level_ = level;
        return true;
    }

    template <class Visit>
    bool one_level_down(std::size_t field_id_size, Visit visit) {
        const std::size_t outer_id_size = std::exchange(field_id_size_, field_id_size);
        ++level_;
        visit();
        --level_;
        field_id_size_ = outer_id_size;
        return true;
    }

    void count_records(std::uint64_t count, Type type) {
        extent.records += count;
        extent.indentation += count * level_;
        if (type == Type::null) extent.null_bytes += count * (header_bytes + field_id_size_);
        if (is_container(type)) extent.levels = std::max(extent.levels, level_ + 1);
    }

    void count_values(Type type, std::uint64_t bytes) {
        extent.value_bytes += bytes;
        if (!is_sized(type)) extent.number_bytes += bytes;
    }

    std::size_t level_ = 0;
    /// Of the field whose column is being counted, if any.
    std::size_t field_id_size_ = 0;
};

} // namespace

std::uint64_t Extent::xml_bytes() const {
    constexpr std::uint64_t shortest_element = std::string_view("<null/>\n").size();
    return (records - listed_numbers) * shortest_element + listed_numbers * 2 + indentation * 2 + id_bytes +
           (value_bytes - number_bytes);
}

Extent extent_of(const Value& value) {
    ExtentCounter counter;
    counter.value(value);
    return counter.extent;
}

Extent extent_of(const Column& column) {
    ExtentCounter counter;
    counter.column(column);
    return counter.extent;
}

Result<Extent> check_limits(View view, const Limits& limits) {
    if (view.bytes().size() > largest_stream(limits)) return too_large(limits);
    const Extent extent = extent_of(Value{Type::list, view.bytes()});
    if (extent.levels - 1 > limits.depth) return too_deep(limits);
    // Only a dictionary stands for more than its own size, and loading it into strings takes all of that.
    if (extent.value_bytes > std::max(limits.memory_bytes, largest_stream(limits))) return too_much_memory(limits);
    return extent;
}

Error too_expanded(const Limits& limits) {
    return core::past_limit("the size with arrays expanded", "expanded_bytes", limits.expanded_bytes);
}

Error too_much_memory(const Limits& limits) {
    return core::past_limit("the memory needed", "memory_bytes", limits.memory_bytes);
}

} // namespace cairn::stream
