#pragma once

#include "backend/csv/cell_reader.hpp"
#include "backend/csv/exported.hpp"
#include "backend/csv/keys.hpp"

// Which element each row of a sheet stands for.
namespace cairn::csv {

struct RowMatch {
    enum class Kind : std::uint8_t {
        matched,
        added,
        gone, ///< Its element was removed from the file, or got another key, since the export.
    };

    const Row* row = nullptr;
    Exported exported{};
    Kind kind = Kind::added;
    /// The position of its element, if it is `matched`.
    std::size_t element = 0;
};

struct Matching {
    KeyColumns key{};
    /// Without the unedited rows that have no key of their own.
    std::vector<RowMatch> rows{};
    /// How many elements have no row.
    std::size_t kept = 0;
    std::vector<Notice> notices{};
};

/// What the stages of a merge share. All is borrowed.
struct MergeInput {
    const Table& table;
    std::span<const Leaf> leaves;
    /// The array, or the map with `$key` in each row.
    const Node& elements;
    const ExportReader& exports;
    Columns& columns;
    CellReader& cells;
    const CsvOptions& options;

    [[nodiscard]] std::vector<Held> held_by(const Node& element) const {
        return csv::held_by(element, table.fields, table.place.row(), table.sheet.header.cells.size());
    }
};

Result<Matching> match_rows(const MergeInput& input);

} // namespace cairn::csv
