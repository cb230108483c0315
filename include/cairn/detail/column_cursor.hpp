#pragma once

#include <cairn/detail/layout.hpp>

#include <memory>

namespace cairn::detail {

/// Gives a column's elements one by one, as if they had never been packed.
class CAIRN_API ColumnCursor {
public:
    explicit ColumnCursor(const Column& column = {});
    ColumnCursor(ColumnCursor&& other) noexcept;
    ColumnCursor& operator=(ColumnCursor&& other) noexcept;
    ~ColumnCursor();

    /// The value lasts until the next call. Call it no more often than the column has elements.
    Value next();

private:
    struct Unpacking;

    Type kind_;
    const std::byte* next_;
    const std::byte* text_ = nullptr;
    std::unique_ptr<Unpacking> unpacking_;
};

} // namespace cairn::detail
