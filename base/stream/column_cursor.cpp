#include <cairn/detail/column_cursor.hpp>

#include "stream/packer.hpp"

namespace cairn::detail {

struct ColumnCursor::Unpacking {
    Packer packer{std::pmr::new_delete_resource()};
};

ColumnCursor::ColumnCursor(const Column& column) : kind_(column.kind), next_(column.bytes.data()) {
    if (stream::is_sized(kind_)) text_ = next_ + column.count * count_bytes;
    if (stream::is_container(kind_)) {
        unpacking_ = std::make_unique<Unpacking>();
        unpacking_->packer.start_unpacking(column);
    }
}

ColumnCursor::ColumnCursor(ColumnCursor&& other) noexcept = default;
ColumnCursor& ColumnCursor::operator=(ColumnCursor&& other) noexcept = default;
ColumnCursor::~ColumnCursor() = default;

Value ColumnCursor::next() {
    if (kind_ == mixed_kind) {
        const Entry row = entry_at(next_);
        next_ = row.end();
        return row.value();
    }
    if (unpacking_) {
        Packer& packer = unpacking_->packer;
        packer.result().truncate(0);
        const Type type = packer.unpack_next();
        return {type, packer.result().bytes()};
    }
    if (stream::is_sized(kind_)) {
        const std::size_t length = load_count(std::exchange(next_, next_ + count_bytes));
        return {kind_, {std::exchange(text_, text_ + length), length}};
    }
    const std::size_t width = scalar_width(kind_);
    return {kind_, {std::exchange(next_, next_ + width), width}};
}

} // namespace cairn::detail
