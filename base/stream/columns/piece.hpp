#pragma once

#include <cairn/detail/buffer.hpp>
#include <cairn/detail/columns/union.hpp>

#include <vector>

namespace cairn::detail {

/// Neighbouring elements on their way into a column: one value, or a whole column of any kind.
struct Piece {
    Bytes bytes;
    std::size_t count;
    /// For one value, its type's number.
    ColumnKind kind;
    bool is_column;

    static Piece of(const Value& value) { return {value.bytes, 1, kind_for(value.type), false}; }
    static Piece of(const Column& column) { return {column.bytes, column.count, column.kind, true}; }

    [[nodiscard]] Value value() const { return {static_cast<Type>(kind), bytes}; }
    [[nodiscard]] Column column() const { return {kind, count, bytes}; }
    [[nodiscard]] bool is(ColumnKind column_kind) const { return is_column && kind == column_kind; }
    /// Not for a union or a column of records.
    [[nodiscard]] Type type() const { return is(ColumnKind::dictionary) ? Type::string : static_cast<Type>(kind); }
    /// For lists: the records of one, or the fields of a column. Both are entries with the same ids.
    [[nodiscard]] Bytes entries() const { return is_column ? bytes : bytes.subspan(1); }
};

/// The elements of one column that is being packed.
struct Pieces {
    explicit Pieces(std::pmr::memory_resource* memory) : all(memory), storage(memory) {}

    [[nodiscard]] std::size_t count() const {
        std::size_t sum = 0;
        for (const Piece& piece : all) sum += piece.count;
        return sum;
    }

    std::pmr::vector<Piece> all;
    /// The bytes of those that had to be unpacked.
    std::pmr::vector<Buffer> storage;
};

/// Takes the first of a union's branches off `branches`.
Column take_branch(Bytes& branches);
inline Bytes branches_of(const Column& column) { return column.bytes.subspan(column.count); }

/// Calls `visit` with parts that have one type each, and that hold all the elements, though not in their order.
/// It stops, and returns false, as soon as `visit` does.
template <class Visit>
bool for_each_part(const Piece& piece, Visit&& visit) {
    if (piece.is(ColumnKind::records)) {
        for (Bytes rest = piece.bytes; !rest.empty();) {
            if (!visit(Piece::of(take_entry(rest).value()))) return false;
        }
        return true;
    }
    if (!piece.is(ColumnKind::union_of_shapes)) return visit(piece);
    for (Bytes rest = branches_of(piece.column()); !rest.empty();) {
        if (!for_each_part(Piece::of(take_branch(rest)), visit)) return false;
    }
    return true;
}

inline Piece first_part(const Piece& piece) {
    Piece first = piece;
    for_each_part(piece, [&](const Piece& part) {
        first = part;
        return false;
    });
    return first;
}

/// Appends a record, or a field of a column of lists. `fill` appends the value, and returns its type or its kind.
template <class Fill>
void append_entry(Buffer& to, std::string_view id, Fill fill) {
    store_header(to.extend(id.size() + header_bytes), id, Type::null, 0);
    const std::size_t start = to.size();
    const auto type = static_cast<std::byte>(fill());
    to.data()[start - count_bytes - 1] = type;
    store_count(to.data() + start - count_bytes, to.size() - start);
}

/// Appends a kind, and then the column that `fill` appends, returning that kind.
template <class Fill>
void append_kind_and_column(Buffer& to, Fill fill) {
    const std::size_t start = to.size();
    to.extend(1);
    const ColumnKind kind = fill();
    to.data()[start] = static_cast<std::byte>(kind);
}

/// Appends a value as a record holds it.
inline void append_value(Buffer& to, const Value& value) {
    to.append(value.bytes);
    if (value.type == Type::string) *to.extend(1) = std::byte{0};
}

} // namespace cairn::detail
