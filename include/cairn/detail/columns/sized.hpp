#pragma once

#include <cairn/detail/columns/column.hpp>

#include <utility>

// A column of strings or blobs: all the lengths, and then all the bytes.
namespace cairn::detail {

/// Reads the values in order.
class SizedColumn {
public:
    SizedColumn() = default;
    explicit SizedColumn(const Column& column)
        : length_(column.bytes.data()), content_(length_ + column.count * count_bytes) {}

    CAIRN_INLINE explicit operator bool() const { return length_ != nullptr; }
    CAIRN_INLINE Bytes next() {
        const std::size_t length = load_count(std::exchange(length_, length_ + count_bytes));
        return {std::exchange(content_, content_ + length), length};
    }

private:
    const std::byte* length_ = nullptr;
    const std::byte* content_ = nullptr;
};

class SizedBuilder {
public:
    CAIRN_INLINE void measure(std::uint64_t length) { total_ += length; }
    [[nodiscard]] CAIRN_INLINE ColumnPlan plan(std::size_t count) const {
        return {std::uint64_t{count} * count_bytes + total_};
    }
    CAIRN_INLINE std::byte* place(std::byte* to, std::size_t count) {
        length_ = to;
        content_ = to + count * count_bytes;
        return content_ + total_;
    }
    CAIRN_INLINE void write(Bytes value) {
        store_count(std::exchange(length_, length_ + count_bytes), value.size());
        copy_bytes(std::exchange(content_, content_ + value.size()), value);
    }

private:
    std::uint64_t total_ = 0;
    std::byte* length_ = nullptr;
    std::byte* content_ = nullptr;
};

} // namespace cairn::detail
