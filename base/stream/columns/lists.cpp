#include <cairn/detail/columns/lists.hpp>
#include <cairn/detail/reserved_ids.hpp>

#include "stream/columns/layout.hpp"

// Lists with the same ids; see <cairn/detail/columns/lists.hpp>.
namespace cairn::detail {
namespace {

std::optional<std::string_view> common_string(const Column& column) {
    if (type_in(column.kind) != Type::string) return std::nullopt;
    const Column distinct = column.kind == ColumnKind::dictionary ? values_of_dictionary(column) : column;
    SizedColumn values(distinct);
    const std::string_view first = text_of(values.next());
    for (std::size_t left = distinct.count - 1; left > 0; --left) {
        if (text_of(values.next()) != first) return std::nullopt;
    }
    return first;
}

class ListsLayout final : public Layout {
public:
    bool visit(const Column& column, ColumnVisitor& visitor) const override {
        if (column.bytes.empty()) return visitor.malformed(column.bytes, "an array's column of lists has no fields");
        for (Bytes rest = column.bytes; !rest.empty();) {
            Entry field;
            if (!visitor.take_checked_entry(rest, field)) return false;
            if (!visitor.field(field.id, column_of_field(field, column.count))) return false;
        }
        return true;
    }

    Value next(Lane& lane, Unpacker& unpacker) const override {
        const std::size_t start = unpacker.result.size();
        *unpacker.result.extend(1) = little_order;
        for (Lane& field : lane.children) unpacker.append_record(field.id, field);
        return {Type::list, unpacker.result.bytes().subspan(start)};
    }

    ColumnKind slice(Lane& lane, std::size_t count, Unpacker& unpacker) const override {
        for (Lane& field : lane.children) {
            append_entry(unpacker.result, field.id, [&] { return unpacker.slice(field, count); });
        }
        return ColumnKind::lists;
    }

    /// It takes one field at a time off the front of every piece.
    bool pack(Pieces& pieces, Packer& packer) const override {
        for (Piece& lists : pieces.all) lists.bytes = lists.entries();
        Pieces field(packer.scratch());
        while (!pieces.all.front().bytes.empty() && !packer.has_given_up()) {
            const std::string_view id = entry_at(pieces.all.front().bytes.data()).id;
            field.all.clear();
            field.all.reserve(pieces.all.size());
            field.storage.clear();
            for (Piece& lists : pieces.all) {
                const Entry entry = entry_at(lists.bytes.data(), id.size());
                lists.bytes = {entry.end(), lists.bytes.data() + lists.bytes.size()};
                field.all.push_back(lists.is_column ? Piece::of(column_of_field(entry, lists.count))
                                                    : Piece::of(entry.value()));
            }
            append_entry(packer.result, id, [&] { return packer.pack(field); });
        }
        return true;
    }
};

} // namespace

const Layout& lists_layout() {
    static constexpr ListsLayout layout;
    return layout;
}

std::optional<Column> find_field(const Column& lists, std::string_view id) {
    for (Bytes rest = lists.bytes; !rest.empty();) {
        const Entry field = take_entry(rest);
        if (field.id == id) return column_of_field(field, lists.count);
    }
    return std::nullopt;
}

std::optional<std::string_view> common_type_name(const Column& column) {
    if (column.kind != ColumnKind::lists) return std::nullopt;
    const Entry first = entry_at(column.bytes.data());
    return first.id == type_id ? common_string(column_of_field(first, column.count)) : std::nullopt;
}

std::optional<Column> tagged_values(const Column& lists) {
    Bytes rest = lists.bytes;
    take_entry(rest);
    if (rest.empty()) return std::nullopt;
    const Entry field = take_entry(rest);
    return field.id == value_id && rest.empty() ? std::optional(column_of_field(field, lists.count)) : std::nullopt;
}

} // namespace cairn::detail
