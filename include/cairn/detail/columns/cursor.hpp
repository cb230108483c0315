#pragma once

#include <cairn/detail/columns/column.hpp>

#include <memory>

namespace cairn::detail {

/// Gives a column's elements one by one, as if they had never been packed.
class CAIRN_API ColumnCursor {
public:
    explicit ColumnCursor(const Column& column);
    ColumnCursor(ColumnCursor&& other) noexcept;
    ColumnCursor& operator=(ColumnCursor&& other) noexcept;
    ~ColumnCursor();

    /// The value lasts until the next call. Call it no more often than the column has elements.
    Value next();

private:
    struct State;

    std::unique_ptr<State> state_;
};

} // namespace cairn::detail
