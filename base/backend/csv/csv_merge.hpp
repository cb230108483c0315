#pragma once

#include "backend/csv/merge_plan.hpp"

namespace cairn::csv {

/// One merge of a sheet into a copy of a document. Call `open`, then `plan`, and then perhaps `apply`.
class TableMerge {
public:
    /// `root` may be the array that a JSON file is.
    TableMerge(const Node& root, Form form, CsvOptions options);

    /// Finds the table in the document.
    Status open();
    Result<Sheet> read_sheet(ByteSource& source) const;
    Result<MergePlan> plan(Sheet sheet);
    /// Without a schema, it fails at a column with edits that no element has, as that may be a typo.
    [[nodiscard]] Status check_new_columns(const MergePlan& plan) const;
    /// Gives the merged root.
    Result<Node> apply(const MergePlan& plan);

    /// How many rows the document has.
    [[nodiscard]] std::size_t count_elements() const;
    /// After `plan`, even one that failed: whether each row has digests, and each cell still matches its own.
    [[nodiscard]] bool is_unedited() const;
    /// The same: whether each element is just as the digests of some row record it.
    [[nodiscard]] bool has_recorded_all_elements() const;

private:
    /// The elements as an export with the schema shows them.
    [[nodiscard]] std::optional<Node> typed_elements() const;

    Node original_;
    Node merged_;
    bool is_in_holder_;
    Form form_;
    CsvOptions options_;

    TablePlace place_;
    /// In `merged_`.
    Node* elements_ = nullptr;
    Field known_;

    std::optional<Table> table_;
    std::vector<Leaf> leaves_;
    std::optional<Columns> columns_;
    std::optional<CellReader> cells_;
    std::optional<ExportReader> exports_;
};

} // namespace cairn::csv
