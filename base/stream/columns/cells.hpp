#pragma once

#include "stream/columns/table.hpp"
#include "stream/types.hpp"

// Random access to a stream's values where they lie, inside arrays too. Nothing is unpacked or copied.
// These borrow the stream.
namespace cairn::stream {

/// One value: a record's, or an element's.
class Cell {
public:
    Cell() = default;
    explicit Cell(const Value& value) : spot_{value} {}

    [[nodiscard]] Type type() const { return spot_.value.type; }
    [[nodiscard]] bool is_container() const { return stream::is_container(type()); }
    /// Whether it has bytes of its own. A list or an array inside an array may not.
    [[nodiscard]] bool is_whole() const { return spot_.table == nullptr; }
    [[nodiscard]] const Value& value() const { return spot_.value; }

    /// The first record with this id, if this is a list.
    [[nodiscard]] std::optional<Cell> find(std::string_view id) const;
    /// False if none of its children has a record with this id, at any depth. It takes no time for each element.
    [[nodiscard]] bool children_may_hold(std::string_view id) const;
    /// Equal for equal data, however it is laid out.
    [[nodiscard]] std::uint64_t fingerprint() const;

    /// Whether the data is the same.
    bool operator==(const Cell& other) const;

private:
    friend class Cells;

    Cell(const Table::Spot& spot, const std::shared_ptr<const Table>& owner)
        : spot_(spot), owner_(spot.table != nullptr ? owner : nullptr) {}

    Table::Spot spot_;
    std::shared_ptr<const Table> owner_;
};

/// The records of a list or the elements of an array, or a stretch of them.
class Cells {
public:
    Cells() = default;
    /// None, unless `parent` is a list or an array.
    explicit Cells(const Cell& parent);

    [[nodiscard]] std::size_t size() const { return count_; }
    [[nodiscard]] bool empty() const { return count_ == 0; }
    [[nodiscard]] std::string_view id(std::size_t position) const;
    Cell operator[](std::size_t position) const;
    [[nodiscard]] Cells part(std::size_t first, std::size_t count) const;
    /// All from `first` on.
    [[nodiscard]] Cells part(std::size_t first) const { return part(first, count_ - first); }

    /// The position of the record with this id that comes after `earlier` others with it.
    [[nodiscard]] std::optional<std::size_t> position_of(std::string_view wanted, std::size_t earlier = 0) const;
    /// Whether they are all anonymous bools or numbers.
    [[nodiscard]] bool are_numbers() const;
    /// Equal for equal ids and data.
    [[nodiscard]] std::uint64_t fingerprint() const;

    /// Whether the ids and the data are the same. Long stretches are compared by column.
    bool operator==(const Cells& other) const;
    /// How many are the same from the start on, in time linear in the answer.
    [[nodiscard]] std::size_t common_length(const Cells& other) const;

    /// Takes in `next` if it comes right after these in one parent, and says whether it did.
    bool extend(const Cells& next);

    // For writing them by column.

    /// Some rows of a table, which is borrowed.
    Cells(const Table& table, std::size_t first, std::size_t count) : table_(&table), first_(first), count_(count) {}
    /// These hold for the elements of an array, and for the result of `as_row`.
    [[nodiscard]] const Table& table() const { return *table_; }
    [[nodiscard]] std::size_t first_row() const { return first_; }
    /// One record as a row of its column, so that it can join its neighbours there. It borrows the table.
    [[nodiscard]] Cells as_row() const { return row_ ? Cells(table_->inner[first_], *row_, 1) : *this; }

private:
    static bool same_rows(const Table& a, std::size_t a_first, const Table& b, std::size_t b_first, std::size_t count);

    std::shared_ptr<const Table> owner_;
    const Table* table_ = nullptr;
    std::size_t first_ = 0;
    std::size_t count_ = 0;
    /// If set, they are fields of this row of a column of lists. Otherwise they are rows.
    std::optional<std::size_t> row_;
};

/// Folds a number into a hash. Each bit of either affects all of the result.
constexpr std::uint64_t mix(std::uint64_t hash, std::uint64_t number) {
    hash = (std::rotl(hash, 27) + number + 0x9E3779B97F4A7C15) * 0xD6E8FEB86659FD93;
    hash = (hash ^ (hash >> 32U)) * 0xD6E8FEB86659FD93;
    return hash ^ (hash >> 32U);
}

/// Folds bytes, and their length, into a hash.
std::uint64_t mix(std::uint64_t hash, std::string_view text);

} // namespace cairn::stream
