#pragma once

#include <cairn/detail/columns/column.hpp>

// A column of arrays: their counts, and then, unless all are 0, one kind and one column for all their elements.
// One array's value is laid out just like a column of one array.
namespace cairn::detail {

/// The elements of one array.
inline Column column_of_array(Bytes array) {
    if (array.size() == count_bytes) return {};
    return {static_cast<ColumnKind>(array[count_bytes]), load_count(array.data()), array.subspan(count_bytes + 1)};
}

/// The elements of all the arrays in a column of arrays.
CAIRN_API Column elements_of_arrays(const Column& arrays);

/// The size of one array whose column takes `column_bytes`.
constexpr std::uint64_t array_bytes(std::size_t count, std::uint64_t column_bytes) {
    return count == 0 ? count_bytes : count_bytes + 1 + column_bytes;
}

/// Writes what goes before one array's column, and returns its end.
CAIRN_INLINE std::byte* store_array_head(std::byte* to, std::size_t count, ColumnKind kind) {
    store_count(to, count);
    if (count == 0) return to + count_bytes;
    to[count_bytes] = static_cast<std::byte>(kind);
    return to + count_bytes + 1;
}

/// Reads the arrays' counts.
class ArraysColumn {
public:
    ArraysColumn() = default;
    explicit ArraysColumn(const Column& arrays) : counts_(arrays.bytes.data()) {}

    CAIRN_INLINE explicit operator bool() const { return counts_ != nullptr; }
    [[nodiscard]] CAIRN_INLINE std::size_t count_at(std::size_t row) const {
        return load_count(counts_ + row * count_bytes);
    }

private:
    const std::byte* counts_ = nullptr;
};

/// Builds the counts. `Elements` is the builder of the elements' column.
class ArraysBuilder {
public:
    CAIRN_INLINE void measure(std::size_t elements) { total_ += elements; }

    template <class Elements>
    CAIRN_INLINE ColumnPlan plan(std::size_t count, Elements& elements) const {
        ColumnPlan whole{std::uint64_t{count} * count_bytes, 1};
        if (total_ == 0) return whole;
        whole.bytes += sizeof(ColumnKind);
        whole.add(elements.plan(total_), 1);
        return whole;
    }
    template <class Elements>
    CAIRN_INLINE std::byte* place(std::byte* to, std::size_t count, Elements& elements) {
        counts_ = to;
        to += count * count_bytes;
        if (total_ == 0) return to;
        *to = static_cast<std::byte>(elements.kind());
        return elements.place(to + 1, total_);
    }
    CAIRN_INLINE void write(std::size_t elements, std::size_t row) {
        store_count(counts_ + row * count_bytes, elements);
    }

private:
    std::size_t total_ = 0;
    std::byte* counts_ = nullptr;
};

} // namespace cairn::detail
