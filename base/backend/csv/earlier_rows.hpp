#pragma once

#include "backend/csv/columns.hpp"
#include "backend/csv/table.hpp"

namespace cairn::csv {

/// The rows of the table that some data was read from, for writing that data as a table again. The cells that its
/// functions take start with that table's columns.
class EarlierRows {
public:
    /// It is borrowed.
    explicit EarlierRows(const Table& table);

    /// The row with the same key, or where there are no keys the one at `position`. Null if there is none.
    [[nodiscard]] const Row* find(const std::vector<std::string>& cells, std::size_t position) const;
    /// Gives the cells whose values are unchanged the text that they had.
    void keep_spellings(const Row& row, const std::vector<Held>& held, std::vector<std::string>& cells) const;
    /// Only these tell a merge what was edited since the export. `row` may be null. Rows without a key have none.
    [[nodiscard]] std::vector<std::string> digests_in(const Row* row) const;
    [[nodiscard]] std::vector<std::string> digest_headers() const { return digests_in(&sheet_.header); }

private:
    [[nodiscard]] std::vector<std::string> key_of(const std::vector<std::string>& cells) const;

    const Sheet& sheet_;
    std::vector<Leaf> leaves_;
    Columns columns_;
    /// Positions among the leaves.
    std::vector<std::size_t> key_;
    std::map<std::vector<std::string>, const Row*> rows_;
};

} // namespace cairn::csv
