#pragma once

#include "backend/csv/columns.hpp"
#include "backend/csv/digests.hpp"
#include "backend/csv/table.hpp"

namespace cairn::csv {

/// What a row held when it was exported.
struct Exported {
    /// By column. All are empty for a row that was added, and so are those of a column that was.
    std::vector<CellDigests> digests{};
    /// By column: whether the cell shows something else now.
    std::vector<bool> is_edited{};
    bool is_added = true;

    [[nodiscard]] bool has_edits() const { return std::ranges::find(is_edited, true) != is_edited.end(); }
};

/// Compares a table's rows with their digests.
class ExportReader {
public:
    /// All are borrowed.
    static Result<ExportReader> of(const Table& table, std::span<const Leaf> leaves, const Columns& columns);

    Result<Exported> read(const Row& row) const;
    /// For a row that can't have the digests that it holds.
    [[nodiscard]] Exported as_added(const Row& row) const;
    /// The path by which the export knew the leaf's column.
    [[nodiscard]] const std::string& name_of(const Leaf& leaf) const { return names_[leaf.column()]; }

private:
    ExportReader(DigestReader digests, std::span<const Leaf> leaves, const Columns& columns)
        : digests_(std::move(digests)), leaves_(leaves), columns_(&columns) {}

    [[nodiscard]] Exported compare(const Row& row, std::span<const CellDigests> digests) const;

    DigestReader digests_;
    std::span<const Leaf> leaves_;
    const Columns* columns_;
    std::vector<std::string> names_;
    std::vector<std::optional<std::size_t>> positions_;
};

} // namespace cairn::csv
