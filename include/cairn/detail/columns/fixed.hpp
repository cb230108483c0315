#pragma once

#include <cairn/detail/columns/column.hpp>
#include <cairn/detail/scalar.hpp>

// A column of bools, chars or numbers: the values, side by side.
namespace cairn::detail {

/// The bytes of one value in a column of bools, chars or numbers.
CAIRN_INLINE const std::byte* fixed_value(const Column& column, std::size_t row) {
    return column.bytes.data() + row * scalar_width(static_cast<Type>(column.kind));
}

/// Reads a column whose values are stored just as `T`.
template <Scalar T>
class FixedColumn {
public:
    static constexpr ColumnKind kind = kind_for(type_of_scalar<T>());

    FixedColumn() = default;
    explicit FixedColumn(const Column& column) : values_(column.bytes.data()) {}

    CAIRN_INLINE explicit operator bool() const { return values_ != nullptr; }
    [[nodiscard]] CAIRN_INLINE T at(std::size_t row) const { return load_little<T>(values_ + row * sizeof(T)); }
    CAIRN_INLINE void copy(std::size_t first_row, std::span<T> to) const {
        load_little(values_ + first_row * sizeof(T), to);
    }

private:
    const std::byte* values_ = nullptr;
};

template <Scalar T>
class FixedBuilder {
public:
    using Stored = StoredScalar<T>;

    CAIRN_INLINE static ColumnPlan plan(std::size_t count) { return {std::uint64_t{count} * sizeof(Stored)}; }
    CAIRN_INLINE static ColumnKind kind() { return kind_for(stored_type<T>); }
    CAIRN_INLINE std::byte* place(std::byte* to, std::size_t count) {
        values_ = to;
        return to + count * sizeof(Stored);
    }
    CAIRN_INLINE void write(T value, std::size_t row) { store_little<Stored>(values_ + row * sizeof(Stored), value); }
    CAIRN_INLINE void write_run(std::span<const T> values, std::size_t row) {
        if constexpr (sizeof(Stored) == sizeof(T)) {
            store_little(values_ + row * sizeof(T), values);
        } else {
            for (const T value : values) write(value, row++);
        }
    }

private:
    std::byte* values_ = nullptr;
};

} // namespace cairn::detail
