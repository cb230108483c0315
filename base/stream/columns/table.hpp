#pragma once

#include "stream/columns/unpacker.hpp"

#include <atomic>
#include <memory>

namespace cairn::stream {

using detail::Column;
using detail::Value;

/// A column with an index, so that any row can be reached without unpacking it. The index is made on first use, and
/// several threads may share it.
class Table {
public:
    /// Where a value lies. A list or an array that is spread over columns has no bytes, but a table and a row.
    struct Spot {
        Value value{};
        const Table* table = nullptr;
        std::size_t row = 0;
    };

    explicit Table(const Column& values, std::string_view field_id = {});

    [[nodiscard]] Spot at(std::size_t row) const;
    /// For a column of records.
    [[nodiscard]] detail::Entry record_at(std::size_t row) const;
    /// For a column of arrays: how many elements the rows before this one have.
    [[nodiscard]] std::size_t elements_before(std::size_t row) const { return offset(row); }
    /// False if no list in these rows, at any depth, has a record with this id.
    [[nodiscard]] bool may_hold(std::string_view record_id) const;
    /// The values of some rows of a column of bools, chars or numbers. Empty for any other column.
    [[nodiscard]] Bytes fixed_values(std::size_t first, std::size_t count) const;
    /// How far the slices of one table have come.
    struct Progress {
        std::unique_ptr<detail::Lane> lane{};
        std::size_t row = 0;
    };
    /// Some rows as a column of their own, which may lie in `storage`. It is quickest to ask for them in order.
    [[nodiscard]] Column slice(std::size_t first, std::size_t count, Progress& progress, detail::Buffer& storage) const;

    /// Compares the rows of inner tables.
    using SameRows = bool (*)(const Table& a, std::size_t a_first, const Table& b, std::size_t b_first,
                              std::size_t count);
    /// Whether `count` rows hold the same data here and in `other`, or nothing if that has to be found row by row.
    [[nodiscard]] std::optional<bool> compare_by_column(std::size_t first, const Table& other, std::size_t other_first,
                                                        std::size_t count, SameRows same_rows) const;

    Column column;
    std::string_view id;
    /// Fields, branches, the arrays' elements, or a dictionary's values.
    std::vector<Table> inner;

private:
    class Opener;
    using Offsets = std::vector<std::uint32_t>;

    /// Owns the offsets that the first thread publishes.
    struct Index {
        Index() = default;
        Index(Index&& other) noexcept : offsets(other.offsets.exchange(nullptr)) {}
        ~Index() { delete offsets.load(); }

        std::atomic<const Offsets*> offsets = nullptr;
    };

    /// Each row's `offset`. For a union, each branch's rank at the start of each block of rows.
    [[nodiscard]] const Offsets& offsets() const {
        const Offsets* known = index_.offsets.load(std::memory_order_acquire);
        return known != nullptr ? *known : make_index();
    }

    /// How much the earlier rows hold: bytes of text or of records, or else elements.
    [[nodiscard]] std::size_t offset(std::size_t row) const { return offsets()[row]; }
    const Offsets& make_index() const;
    /// For a union: how many rows before this one have the code.
    [[nodiscard]] std::size_t rank(std::size_t code, std::size_t row) const;
    [[nodiscard]] std::optional<bool> compare_coded(std::size_t first, const Table& other, std::size_t other_first,
                                                    std::size_t count, SameRows same_rows) const;
    [[nodiscard]] Bytes counts(std::size_t first, std::size_t count) const;
    [[nodiscard]] std::size_t code_at(std::size_t row) const { return static_cast<std::size_t>(column.bytes[row]); }

    Bytes content_;
    mutable Index index_;
};

} // namespace cairn::stream
