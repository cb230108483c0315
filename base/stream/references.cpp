#include "stream/references.hpp"

#include <cairn/detail/access.hpp>
#include <cairn/detail/columns/lists.hpp>
#include <cairn/detail/reserved_ids.hpp>

#include "stream/children.hpp"
#include "stream/columns/piece.hpp"
#include "stream/columns/visitor.hpp"

namespace cairn::stream {
namespace {

/// The `$ref` among a list's records or a column's fields, if there is no other.
std::optional<Entry> sole_reference_entry(Bytes entries) {
    if (entries.empty()) return std::nullopt;
    const Entry first = take_entry(entries);
    return entries.empty() && first.id == detail::reference_id ? std::optional(first) : std::nullopt;
}

class ReferenceFinder final : public detail::ColumnVisitor {
public:
    /// `visit` is given the bytes of each index.
    using Visit = std::function<bool(const std::byte*)>;

    explicit ReferenceFinder(Visit visit) : visit_(std::move(visit)) {}

    bool value(const Value& value) override {
        return as_reference(value) ? visit_(value.bytes.last(count_bytes).data()) : ColumnVisitor::value(value);
    }

private:
    bool column(const Column& values) override {
        const std::optional<Column> field = reference_field(values);
        if (field && !visit_indices(*field)) return false;
        return ColumnVisitor::column(values);
    }

    bool visit_indices(const Column& values) {
        return for_each_part(detail::Piece::of(values), [&](const detail::Piece& part) {
            if (part.type() != Type::u_int32) return true;
            for (std::size_t row = 0; row < part.count; ++row) {
                if (!visit_(detail::fixed_value(part.column(), row))) return false;
            }
            return true;
        });
    }

    Visit visit_;
};

} // namespace

std::optional<std::uint32_t> as_reference(const Value& value) {
    return value.type == Type::list ? reference_in(value.bytes.subspan(1)) : std::nullopt;
}

std::optional<std::uint32_t> reference_in(Bytes records) {
    const std::optional<Entry> only = sole_reference_entry(records);
    if (!only || only->type != Type::u_int32) return std::nullopt;
    return load_count(only->bytes.data());
}

void write_reference(detail::Output& out, std::string_view id, std::uint32_t index) {
    if (!out.open(id, Type::list)) return;
    out.scalar(detail::reference_id, index);
    out.close();
}

std::optional<Column> reference_field(const Column& column) {
    if (column.kind != ColumnKind::lists) return std::nullopt;
    const std::optional<Entry> only = sole_reference_entry(column.bytes);
    return only ? std::optional(detail::column_of_field(*only, column.count)) : std::nullopt;
}

bool for_each_reference(const Value& value, const std::function<bool(std::uint32_t)>& visit) {
    return ReferenceFinder([&](const std::byte* index) { return visit(load_count(index)); }).value(value);
}

void renumber_references(std::span<std::byte> stream, const std::function<std::uint32_t(std::uint32_t)>& new_index) {
    ReferenceFinder([&](const std::byte* index) {
        store_count(stream.data() + (index - stream.data()), new_index(load_count(index)));
        return true;
    }).value({Type::list, stream});
}

bool has_references(const Value& value) {
    return !for_each_reference(value, [](std::uint32_t /*index*/) { return false; });
}

void copy_with_references(detail::Output& out, std::string_view id, const Value& value, const WriteReference& write) {
    if (const std::optional<std::uint32_t> index = as_reference(value)) {
        write(id, *index);
        return;
    }
    if (!has_references(value)) {
        out.copy(id, value);
        return;
    }
    if (!out.open(id, value.type)) return;
    for_each_child(value, [&](std::string_view child_id, std::size_t /*position*/, const Value& child) {
        copy_with_references(out, child_id, child, write);
        return !out.has_failed();
    });
    out.close();
}

} // namespace cairn::stream
