#include "stream/columns/choice.hpp"

#include <cairn/detail/columns/dictionary.hpp>
#include <cairn/detail/columns/lists.hpp>
#include <cairn/detail/reserved_ids.hpp>

#include "stream/columns/visitor.hpp"

namespace cairn::detail {
namespace {

bool have_same_ids(Bytes a, Bytes b) {
    while (!a.empty() && !b.empty()) {
        // Ids are short, so one loop beats measuring both and then comparing them.
        std::size_t size = 0;
        while (a[size] == b[size] && a[size] != std::byte{0}) ++size;
        if (a[size] != b[size]) return false;
        a = {entry_at(a.data(), size).end(), a.data() + a.size()};
        b = {entry_at(b.data(), size).end(), b.data() + b.size()};
    }
    return a.empty() && b.empty();
}

bool has_own_kind(const Piece& part) {
    const Type type = part.type();
    if (type == Type::list) return !part.entries().empty();
    return scalar_width(type) != 0 || type == Type::string || type == Type::blob || type == Type::array;
}

bool starts_with_type_id(Bytes entries) { return !entries.empty() && entry_at(entries.data()).id == type_id; }

/// The value of a leading string `$type`, in lists that have one shape.
std::optional<std::string_view> type_name_of(const Piece& lists) {
    if (lists.is_column) return common_type_name(lists.column());
    if (!starts_with_type_id(lists.entries())) return std::nullopt;
    const Value name = entry_at(lists.entries().data()).value();
    return name.type == Type::string ? std::optional(text_of(name.bytes)) : std::nullopt;
}

/// Stops at the first column whose kind may not be the chosen one.
class ChoiceChecker final : public ColumnVisitor {
public:
    explicit ChoiceChecker(std::pmr::memory_resource* memory) : memory_(memory) {}

private:
    bool column(const Column& values) override { return is_chosen(values) && ColumnVisitor::column(values); }

    [[nodiscard]] CAIRN_NOINLINE bool is_chosen(const Column& values) const {
        const bool is_long = values.count >= fewest_coded_elements;
        switch (values.kind) {
        case ColumnKind::strings: return !is_long || !are_few(count_distinct(values), values.count);
        case ColumnKind::dictionary: {
            const Column distinct = values_of_dictionary(values);
            return are_few(distinct.count, values.count) && count_distinct(distinct) == distinct.count;
        }
        case ColumnKind::lists: return !is_long || has_one_shape(Piece::of(values));
        case ColumnKind::records: return !is_long || !has_few_shapes(values);
        case ColumnKind::union_of_shapes:
            return has_one_branch_for_each_shape(values, memory_) && has_few_shapes(values);
        default: return true;
        }
    }

    /// It stops counting once there are too many for a dictionary.
    [[nodiscard]] std::size_t count_distinct(const Column& strings) const {
        StringTable table(memory_);
        SizedColumn values(strings);
        for (std::size_t left = strings.count; left > 0; --left) {
            if (table.add(text_of(values.next())) == StringTable::full) return most_codes + 1;
        }
        return table.size();
    }

    [[nodiscard]] bool has_few_shapes(const Column& values) const {
        ShapeTable table(memory_);
        const auto add = [&](const Piece& part) { return table.add(part) != StringTable::full; };
        return for_each_part(Piece::of(values), add) && table.makes_union(values.count);
    }

    std::pmr::memory_resource* memory_;
};

/// Whether a column holds a string anywhere among its own values.
bool holds_a_string(const Column& column) {
    return !for_each_part(Piece::of(column), [](const Piece& part) { return part.type() != Type::string; });
}

} // namespace

ColumnKind plain_kind(std::span<const Piece> pieces) {
    std::optional<Piece> first;
    const auto is_like_first = [&](const Piece& part) {
        if (!first) {
            first = part;
            return has_own_kind(part);
        }
        if (part.type() != first->type()) return false;
        return part.type() != Type::list || have_same_ids(first->entries(), part.entries());
    };
    for (const Piece& piece : pieces) {
        if (!for_each_part(piece, is_like_first)) return ColumnKind::records;
    }
    return first ? kind_for(first->type()) : ColumnKind::records;
}

bool may_be_union(ColumnKind plain, std::span<const Piece> pieces) {
    if (plain != ColumnKind::lists) return plain == ColumnKind::records;
    // Lists with the same ids differ in shape only by their `$type`.
    return starts_with_type_id(first_part(pieces.front()).entries());
}

std::size_t ShapeTable::add(const Piece& piece) {
    key_.truncate(0);
    *key_.extend(1) = static_cast<std::byte>(piece.type());
    if (piece.type() == Type::null) has_null_ = true;
    if (piece.type() == Type::list) {
        const std::optional<std::string_view> name = type_name_of(piece);
        store_count(key_.extend(count_bytes), name ? name->size() + 1 : 0);
        key_.append(bytes_of(name.value_or("")));
        for (Bytes rest = piece.entries(); !rest.empty();) {
            const Entry entry = take_entry(rest);
            key_.append({entry.start(), entry.id.size() + 1});
        }
    }
    return shapes_.add(text_of(key_.bytes()));
}

bool ShapeTable::makes_union(std::size_t count) const { return are_few(size(), count) && (size() > 1 || has_null_); }

bool has_one_shape(const Piece& piece) {
    if (piece.is(ColumnKind::lists)) {
        if (!starts_with_type_id(piece.bytes) || common_type_name(piece.column())) return true;
        return !holds_a_string(column_of_field(entry_at(piece.bytes.data()), piece.count));
    }
    if (piece.is(ColumnKind::records)) {
        // Empty lists and later types have no other kind.
        const Type type = entry_at(piece.bytes.data()).type;
        return for_each_part(piece, [&](const Piece& part) { return part.type() == type && !has_own_kind(part); });
    }
    return !piece.is(ColumnKind::union_of_shapes);
}

bool has_one_branch_for_each_shape(const Column& column, std::pmr::memory_resource* memory) {
    ShapeTable table(memory);
    for (Bytes rest = branches_of(column); !rest.empty();) {
        const Piece branch = Piece::of(take_branch(rest));
        const std::size_t next_code = table.size();
        if (!has_one_shape(branch) || table.add(first_part(branch)) != next_code) return false;
    }
    return true;
}

bool needs_repacking(const Value& value, std::pmr::memory_resource* memory) {
    return !ChoiceChecker(memory).value(value);
}

} // namespace cairn::detail
