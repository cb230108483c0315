#pragma once

#include "backend/csv/row_matching.hpp"

// The three-way comparison of a sheet, its digests and the file.
namespace cairn::csv {

/// What a row is to change.
struct RowEdit {
    const Row* original = nullptr;
    /// The position of its element. Nothing for a row that is added.
    std::optional<std::size_t> element{};
    /// The row with the element's own values in all cells but the `edited` ones.
    Row cells{};
    std::vector<std::size_t> edited{};
};

struct MergePlan {
    std::vector<RowEdit> edits{};
    std::vector<Error> conflicts{};
    /// How many of the cells and the rows that weren't edited are no longer as the file has them.
    std::size_t outdated = 0;
    /// How many elements have no row.
    std::size_t kept = 0;
    std::vector<Notice> notices{};
};

/// `typed` is null, or the same elements with the schema's types, as an export shows them.
Result<MergePlan> plan_merge(const MergeInput& input, const Node* typed);

} // namespace cairn::csv
