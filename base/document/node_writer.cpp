#include "document/node_writer.hpp"

#include <cairn/detail/access.hpp>
#include <cairn/detail/reserved_ids.hpp>

#include "stream/columns/packer.hpp"
#include "stream/extent.hpp"
#include "stream/stand_ins.hpp"
#include "stream/text_origin.hpp"

#include <algorithm>

namespace cairn::edit {
namespace {

using stream::Column;
using stream::ColumnKind;
using stream::count_bytes;
using stream::store_count;
using stream::Table;

/// Writes what was opened, and copies what wasn't. Arrays are written by column.
class NodeWriter {
public:
    NodeWriter(detail::Buffer& output, std::uint64_t ceiling)
        : out_(output), ceiling_(ceiling),
          packer_(output, detail::Format::two, ceiling, std::pmr::new_delete_resource()) {}

    [[nodiscard]] bool has_given_up() const { return has_given_up_ || packer_.has_given_up(); }

    /// These append a record's value, and return its type.
    Type write(const Node& node) {
        if (const std::optional<Cell> cell = whole_cell(node)) return write(*cell);
        write_container(node.type(), rows_of(node));
        return node.type();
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
    /// Stored children that are kept as they are, or else one open node.
    struct Rows {
        Cells kept{};
        const Node* made = nullptr;

        [[nodiscard]] std::size_t size() const { return made != nullptr ? 1 : kept.size(); }
    };
    using Parts = std::vector<Rows>;

    /// Joins it to the last part where it can, and leaves out an empty one.
    static void append(Parts& parts, const Rows& part) {
        if (part.size() == 0) return;
        const bool may_join = part.made == nullptr && !parts.empty() && parts.back().made == nullptr;
        if (!may_join || !parts.back().kept.extend(part.kept)) parts.push_back(part);
    }

    static Parts rows_of(const Node& container) {
        Parts rows;
        for (const Part& part : parts_of(container.children))
            append(rows, {part.opened != nullptr ? Cells() : part.stored.cells(), part.opened});
        return rows;
    }

    static std::size_t total_size(const Parts& parts) {
        std::size_t total = 0;
        for (const Rows& part : parts) total += part.size();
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
        for (const Rows& part : parts) {
            if (part.made != nullptr) detail::append_entry(out_, part.made->id, [&] { return write(*part.made); });
            for (std::size_t position = 0; position < part.kept.size() && !has_given_up(); ++position)
                detail::append_entry(out_, part.kept.id(position), [&] { return write(part.kept[position]); });
        }
    }

    /// Going down to the innermost columns first means that only one of those is ever copied on the side.
    ColumnKind write_column(const Parts& parts) {
        constexpr std::size_t most_parts_to_split = 4096;
        const auto all_are = [&](Type type) {
            return parts.size() <= most_parts_to_split &&
                   std::ranges::all_of(parts, [&](const Rows& part) { return holds(part, type); });
        };
        if (all_are(Type::array)) return write_arrays(parts);
        if (all_are(Type::list) && write_fields(parts)) return ColumnKind::lists;
        return pack(parts);
    }

    /// Whether the part is several rows, all of a column of this type, or one value of this type.
    static bool holds(const Rows& part, Type type) {
        if (part.made != nullptr) return part.made->type() == type;
        if (part.size() == 1) return part.kept[0].type() == type;
        return part.kept.table().column.kind == detail::kind_for(type);
    }

    /// The children of a part that is one value.
    static Parts children_of(const Rows& part) {
        return part.made != nullptr ? rows_of(*part.made) : Parts{{Cells(part.kept[0])}};
    }

    ColumnKind write_arrays(const Parts& parts) {
        Parts elements;
        for (const Rows& part : parts) {
            if (part.size() == 1) {
                const Parts children = children_of(part);
                store_count(out_.extend(count_bytes), total_size(children));
                for (const Rows& child : children) append(elements, child);
            } else {
                const Table& table = part.kept.table();
                const std::size_t first = table.elements_before(part.kept.first_row());
                const std::size_t end = table.elements_before(part.kept.first_row() + part.size());
                out_.append(table.column.bytes.subspan(part.kept.first_row() * count_bytes, part.size() * count_bytes));
                append(elements, {Cells(table.inner[0], first, end - first)});
            }
        }
        if (total_size(elements) != 0) detail::append_kind_and_column(out_, [&] { return write_column(elements); });
        return ColumnKind::arrays;
    }

    using Fields = std::vector<std::pair<std::string_view, Rows>>;

    static Fields fields_of(const Rows& lists) {
        Fields fields;
        if (lists.size() > 1) {
            for (const Table& field : lists.kept.table().inner)
                fields.emplace_back(field.id, Rows{Cells(field, lists.kept.first_row(), lists.size())});
            return fields;
        }
        for (const Rows& part : children_of(lists)) {
            if (part.made != nullptr) fields.emplace_back(part.made->id, part);
            for (std::size_t position = 0; position < part.kept.size(); ++position)
                fields.emplace_back(part.kept.id(position), Rows{part.kept.part(position, 1).as_row()});
        }
        return fields;
    }

    /// Writes nothing, and returns false, unless the lists have one shape.
    bool write_fields(const Parts& parts) {
        std::vector<Fields> all;
        for (const Rows& part : parts) {
            const Fields& fields = all.emplace_back(fields_of(part));
            if (fields.empty() || fields[0].first == detail::type_id) return false;
            const auto id_of = &Fields::value_type::first;
            if (!std::ranges::equal(fields, all[0], {}, id_of, id_of)) return false;
        }
        for (std::size_t field = 0; field < all[0].size() && !has_given_up(); ++field) {
            Parts column;
            for (const Fields& fields : all) append(column, fields[field].second);
            detail::append_entry(out_, all[0][field].first, [&] { return write_column(column); });
        }
        return true;
    }

    ColumnKind pack(const Parts& parts) {
        constexpr std::size_t fewest_sliced_rows = 256;
        detail::Pieces pieces(packer_.scratch());
        std::map<const Table*, Table::Progress> progress;
        const auto add = [&](const auto& value) {
            detail::Buffer& storage = pieces.storage.emplace_back();
            NodeWriter aside(storage, ceiling_);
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
        for (const Rows& part : parts) {
            const std::optional<Cell> cell = part.made != nullptr ? whole_cell(*part.made) : std::nullopt;
            if (cell) {
                add_cell(*cell);
            } else if (part.made != nullptr) {
                add(*part.made);
            } else if (part.size() >= fewest_sliced_rows) {
                const Table& table = part.kept.table();
                const Column rows =
                    table.slice(part.kept.first_row(), part.size(), progress[&table], pieces.storage.emplace_back());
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

/// Finds what a stream can't hold among the open nodes, and gathers the comments.
class NodeCheck {
public:
    explicit NodeCheck(const Limits& limits) : limits_(limits) {}

    Status check(const Node& node, Notes& notes, std::size_t depth) const {
        notes.comments = node.comments;
        if (!node.is_container()) {
            if (node.children.empty()) return {};
            return Error(ErrorCode::invalid, "a " + stream::describe(node.type()) + " can't have children");
        }
        if (depth > limits_.depth) return stream::too_deep(limits_);
        if (const std::optional<RecordRef> stored = untouched_container(node)) {
            notes.children = stored->notes().children;
            return {};
        }
        for (const Part& part : parts_of(node.children)) {
            if (Status checked = check_part(node, part, notes, depth); !checked) return checked;
        }
        return {};
    }

private:
    Status check_part(const Node& parent, const Part& part, Notes& notes, std::size_t depth) const {
        const auto under = [&](std::size_t position, const Error& error) {
            return error.under({{step_to(Peeks(parent), position)}});
        };
        if (part.opened != nullptr) {
            Notes own;
            const Status checked =
                check_id(parent, part.opened->id).and_then([&] { return check(*part.opened, own, depth + 1); });
            if (!checked) return under(part.position, checked.error());
            if (!own.empty()) notes.children.emplace(part.position, std::move(own));
            return {};
        }
        const auto& [branch, first, count] = part.stored;
        const bool may_have_ids = parent.type() == Type::array && branch->parent.type() == Type::list;
        for (std::size_t index = 0; may_have_ids && index < count; ++index) {
            const Status checked = check_id(parent, branch->cells.id(first + index));
            if (!checked) return under(part.position + index, checked.error());
        }
        const std::map<std::size_t, Notes>& stored = branch->parent.notes().children;
        const auto end = stored.lower_bound(first + count);
        for (auto noted = stored.lower_bound(first); noted != end; ++noted)
            notes.children.emplace(part.position + noted->first - first, noted->second);
        return {};
    }

    const Limits& limits_;
};

/// About the size that the children had where they were stored.
std::size_t stored_bytes(const Node& container) {
    if (const std::optional<Cell> cell = whole_cell(container)) return cell->value().bytes.size();
    std::size_t size = 0;
    for (const Part& part : parts_of(container.children)) {
        if (part.opened != nullptr) {
            size += stored_bytes(*part.opened);
        } else if (const Branch& all = *part.stored.branch; all.parent.type() == Type::array) {
            size += all.parent.cell().value().bytes.size() / all.cells.size() * part.stored.count;
        } else {
            for (std::size_t index = 0; index < part.stored.count; ++index)
                size += all.cells[part.stored.first + index].value().bytes.size();
        }
    }
    return size;
}

} // namespace

Status check_id(const Node& parent, std::string_view id) {
    if (parent.type() == Type::array && !id.empty())
        return Error(ErrorCode::invalid, "an array's element can't have an id");
    if (!detail::is_valid_id(id))
        return Error(ErrorCode::invalid, "an id can't be longer than 4096 bytes, or hold a NUL");
    return {};
}

Result<detail::Buffer> write_stream(const Node& root, const Limits& limits, Notes* notes) {
    if (!root.is_container())
        return Error(ErrorCode::wrong_type,
                     "only a list or an array can be a root, found " + stream::describe(root.type()));
    const bool is_list = root.type() == Type::list;
    Notes gathered;
    if (const Status checked = NodeCheck(limits).check(root, gathered, is_list ? 0 : 1); !checked)
        return checked.error();
    if (notes == nullptr && gathered.has_marker())
        return Error(ErrorCode::invalid, "holds a merge conflict that isn't settled");
    if (notes != nullptr)
        *notes = is_list || gathered.empty() ? std::move(gathered) : Notes{.children = {{0, std::move(gathered)}}};

    detail::Buffer storage;
    const std::size_t stored = stored_bytes(root);
    storage.reserve(stored + stored / 8);
    NodeWriter writer(storage, stream::largest_stream(limits));
    if (is_list) {
        writer.write(root);
    } else {
        *storage.extend(1) = detail::little_order;
        detail::append_entry(storage, {}, [&] { return writer.write(root); });
    }
    if (writer.has_given_up()) return stream::too_large(limits);
    const Result<stream::Extent> extent = stream::check_limits(detail::Access::view(storage.bytes()), limits);
    if (!extent) return extent.error();
    return storage;
}

Block block_of(detail::Buffer stream) {
    const Bytes bytes = stream.bytes();
    return detail::Access::block(std::move(stream), bytes);
}

Node top_of(Node root, Form form) {
    const Peeks records(root);
    if (form != Form::json || records.size() != 1 || !records.id(0).empty() || records[0].type() != Type::array)
        return root;
    Node array = std::move(root.children[0]);
    array.comments.insert(array.comments.begin(), root.comments.begin(), root.comments.end());
    return array;
}

Result<std::shared_ptr<const Source>> source_of(const Document& document, const Limits& limits) {
    const Node& root = document.root;
    const bool is_json = document.form == Form::json;
    const std::optional<RecordRef> stored = untouched_container(root);
    if (stored && stored->source().block && is_json == (stored->source().scope.json != nullptr)) {
        const bool is_root = stored->parent() == nullptr ||
                             (stored->parent()->parent() == nullptr && stream::is_json_array(stored->source().view));
        if (is_root && root.comments == stored->notes().comments) return stored->source().shared_from_this();
    }
    Notes notes;
    return write_stream(root, limits, &notes).transform([&](detail::Buffer written) {
        Block block = block_of(std::move(written));
        detail::Scope& scope = detail::Access::scope(block);
        if (const std::optional<RecordRef> origin = origin_of(root)) scope = origin->source().scope;
        if (!is_json || !scope.json) scope.json = is_json ? std::make_shared<detail::JsonOrigin>() : nullptr;
        const std::shared_ptr<Source> source = Source::own(std::move(block), limits);
        source->notes = std::move(notes);
        return std::shared_ptr<const Source>(source);
    });
}

} // namespace cairn::edit
