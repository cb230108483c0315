#pragma once

#include "stream/columns/packer.hpp"
#include "stream/columns/unpacker.hpp"
#include "stream/columns/visitor.hpp"

namespace cairn::detail {

/// All that is done differently for one kind of column. Each kind has a file in this folder, and a line in
/// `find_layout`. Only `visit` is given bytes that may be invalid.
class Layout {
public:
    /// Passes the column's parts to the visitor.
    virtual bool visit(const Column& column, ColumnVisitor& visitor) const = 0;
    /// The total size of the numbers, strings or blobs that the column itself stands for, without its inner columns'.
    [[nodiscard]] virtual std::uint64_t value_bytes(const Column& /*column*/) const { return 0; }

    /// The lane's next value. A list or an array is appended to the result; any other may lie where it is.
    virtual Value next(Lane& lane, Unpacker& unpacker) const = 0;
    /// Appends the lane's next `count` values as a column, and returns its kind.
    virtual ColumnKind slice(Lane& lane, std::size_t count, Unpacker& unpacker) const = 0;

    /// Appends all the elements as one column of this kind. A dictionary or a union may decline, and add nothing.
    virtual bool pack(Pieces& pieces, Packer& packer) const = 0;

protected:
    ~Layout() = default;
};

const Layout& fixed_layout();
const Layout& sized_layout();
const Layout& lists_layout();
const Layout& arrays_layout();
const Layout& records_layout();
const Layout& nulls_layout();
const Layout& dictionary_layout();
const Layout& union_layout();

/// Null for a kind that this release doesn't know.
const Layout* find_layout(ColumnKind kind);
inline const Layout& layout_of(ColumnKind kind) { return *find_layout(kind); }

/// The kind's name for people, such as "u_int8" or "union".
std::string_view kind_name(ColumnKind kind);

} // namespace cairn::detail
