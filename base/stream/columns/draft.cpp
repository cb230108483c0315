#include "stream/columns/draft.hpp"

#include <cairn/detail/access.hpp>
#include <cairn/detail/reserved_ids.hpp>

#include "stream/columns/packer.hpp"
#include "stream/extent.hpp"

#include <algorithm>

namespace cairn::stream {

class DraftWriter {
public:
    using Part = Draft::Part;
    using Parts = std::vector<Part>;

    DraftWriter(detail::Buffer& output, std::uint64_t ceiling)
        : out_(output), ceiling_(ceiling),
          packer_(output, detail::Format::two, ceiling, std::pmr::new_delete_resource()) {}

    [[nodiscard]] bool has_given_up() const { return has_given_up_ || packer_.has_given_up(); }

    /// These append a record's value, and return its type.
    Type write(const Draft& draft) {
        if (draft.copied_) return write(*draft.copied_);
        write_container(draft.type_, draft.parts_);
        return draft.type_;
    }

    Type write(const Cell& cell) {
        if (cell.is_whole()) {
            detail::append_value(out_, cell.value());
        } else {
            write_container(cell.type(), {{Cells(cell)}});
        }
        return cell.type();
    }

private:
    static std::size_t total_size(const Parts& parts) {
        std::size_t total = 0;
        for (const Part& part : parts) total += part.size();
        return total;
    }

    void write_container(Type type, const Parts& parts) {
        if (type == Type::array) {
            const std::size_t count = total_size(parts);
            store_count(out_.extend(count_bytes), count);
            if (count != 0) detail::append_kind_and_column(out_, [&] { return write_column(parts); });
            return;
        }
        *out_.extend(1) = detail::little_order;
        for (const Part& part : parts) {
            if (part.made) detail::append_entry(out_, part.made->id_, [&] { return write(*part.made); });
            for (std::size_t position = 0; position < part.kept.size() && !has_given_up(); ++position)
                detail::append_entry(out_, part.kept.id(position), [&] { return write(part.kept[position]); });
        }
    }

    /// Going down to the innermost columns first means that only one of those is ever copied on the side.
    ColumnKind write_column(const Parts& parts) {
        constexpr std::size_t most_parts_to_split = 4096;
        const auto all_are = [&](Type type) {
            return parts.size() <= most_parts_to_split &&
                   std::ranges::all_of(parts, [&](const Part& part) { return holds(part, type); });
        };
        if (all_are(Type::array)) return write_arrays(parts);
        if (all_are(Type::list) && write_fields(parts)) return ColumnKind::lists;
        return pack(parts);
    }

    /// Whether the part is several rows, all of a column of this type, or one value of this type.
    static bool holds(const Part& part, Type type) {
        if (part.made) return part.made->type_ == type;
        if (part.size() == 1) return part.kept[0].type() == type;
        return part.kept.table_->column.kind == detail::kind_for(type);
    }

    /// The children of a part that is one value.
    static Parts children_of(const Part& part) {
        if (!part.made) return {{Cells(part.kept[0])}};
        return part.made->copied_ ? Parts{{Cells(*part.made->copied_)}} : part.made->parts_;
    }

    ColumnKind write_arrays(const Parts& parts) {
        Parts elements;
        for (const Part& part : parts) {
            if (part.size() == 1) {
                const Parts children = children_of(part);
                store_count(out_.extend(count_bytes), total_size(children));
                for (const Part& child : children) Draft::append(elements, child);
            } else {
                const Table& table = *part.kept.table_;
                const std::size_t first = table.elements_before(part.kept.first_);
                const std::size_t end = table.elements_before(part.kept.first_ + part.size());
                out_.append(table.column.bytes.subspan(part.kept.first_ * count_bytes, part.size() * count_bytes));
                Draft::append(elements, {Cells(table.inner[0], first, end - first)});
            }
        }
        if (total_size(elements) != 0) detail::append_kind_and_column(out_, [&] { return write_column(elements); });
        return ColumnKind::arrays;
    }

    using Fields = std::vector<std::pair<std::string_view, Part>>;

    /// One field as a row of its column, so that it can join its neighbours there.
    static Cells as_row(const Cells& field) {
        return field.row_ ? Cells(field.table_->inner[field.first_], *field.row_, 1) : field;
    }

    static Fields fields_of(const Part& lists) {
        Fields fields;
        if (lists.size() > 1) {
            for (const Table& field : lists.kept.table_->inner)
                fields.emplace_back(field.id, Part{Cells(field, lists.kept.first_, lists.size())});
            return fields;
        }
        for (const Part& part : children_of(lists)) {
            if (part.made) fields.emplace_back(part.made->id_, part);
            for (std::size_t position = 0; position < part.kept.size(); ++position)
                fields.emplace_back(part.kept.id(position), Part{as_row(part.kept.part(position, 1))});
        }
        return fields;
    }

    /// Writes nothing, and returns false, unless the lists have one shape.
    bool write_fields(const Parts& parts) {
        std::vector<Fields> all;
        for (const Part& part : parts) {
            const Fields& fields = all.emplace_back(fields_of(part));
            if (fields.empty() || fields[0].first == detail::type_id) return false;
            const auto id_of = &Fields::value_type::first;
            if (!std::ranges::equal(fields, all[0], {}, id_of, id_of)) return false;
        }
        for (std::size_t field = 0; field < all[0].size() && !has_given_up(); ++field) {
            Parts column;
            for (const Fields& fields : all) Draft::append(column, fields[field].second);
            detail::append_entry(out_, all[0][field].first, [&] { return write_column(column); });
        }
        return true;
    }

    ColumnKind pack(const Parts& parts) {
        constexpr std::size_t fewest_sliced_rows = 256;
        detail::Pieces pieces(packer_.scratch());
        const auto add = [&](const auto& value) {
            detail::Buffer& storage = pieces.storage.emplace_back();
            DraftWriter aside(storage, ceiling_);
            const Type type = aside.write(value);
            has_given_up_ = has_given_up_ || aside.has_given_up();
            pieces.all.push_back(detail::Piece::of(Value{type, storage.bytes()}));
        };
        const auto add_cell = [&](const Cell& cell) {
            if (cell.is_whole()) {
                pieces.all.push_back(detail::Piece::of(cell.value()));
            } else {
                add(cell);
            }
        };
        for (const Part& part : parts) {
            if (part.made && part.made->copied_) {
                add_cell(*part.made->copied_);
            } else if (part.made) {
                add(*part.made);
            } else if (part.size() >= fewest_sliced_rows) {
                const Column rows =
                    part.kept.table_->slice(part.kept.first_, part.size(), pieces.storage.emplace_back());
                pieces.all.push_back(detail::Piece::of(rows));
            } else {
                for (std::size_t position = 0; position < part.size(); ++position) add_cell(part.kept[position]);
            }
        }
        return has_given_up() ? ColumnKind::records : packer_.pack(pieces);
    }

    detail::Buffer& out_;
    std::uint64_t ceiling_;
    detail::Packer packer_;
    bool has_given_up_ = false;
};

void Draft::append(std::vector<Part>& parts, const Part& part) {
    if (part.size() == 0) return;
    const bool may_join = !part.made && !parts.empty() && !parts.back().made;
    if (!may_join || !parts.back().kept.extend(part.kept)) parts.push_back(part);
}

void Draft::add(const Cells& children) {
    size_ += children.size();
    append(parts_, {children});
}

void Draft::add(Draft child) {
    ++size_;
    parts_.push_back({{}, std::make_shared<const Draft>(std::move(child))});
}

Result<detail::Buffer> Draft::to_stream(const Limits& limits, std::size_t expected_bytes) const {
    detail::Buffer storage;
    storage.reserve(expected_bytes);
    DraftWriter writer(storage, largest_stream(limits));
    writer.write(*this);
    if (writer.has_given_up()) return too_large(limits);
    const Result<Extent> extent = check_limits(detail::Access::view(storage.bytes()), limits);
    if (!extent) return extent.error();
    return storage;
}

Block block_of(detail::Buffer stream) {
    const Bytes bytes = stream.bytes();
    return detail::Access::block(std::move(stream), bytes);
}

} // namespace cairn::stream
