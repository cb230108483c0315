#pragma once

#include "backend/csv/cell_reader.hpp"

namespace cairn::csv {

/// Puts one row's cells into a list, which may be a new one or an element that has values already.
class RowReader {
public:
    RowReader(CellReader& cells, const Row& row) : cells_(cells), row_(row) {}

    Result<Node> read(const Field& fields, const schema::Cursor& expected);
    /// A cell that shows the value that is there changes nothing. After a failure `element` is partly changed.
    Status merge_into(Node& element, const Field& fields, const schema::Cursor& expected);

private:
    class NamedRecords;
    /// A record, which may be absent.
    using Slot = std::optional<Node>;

    /// What an empty cell stands for where there was no record.
    enum class Absent : std::uint8_t { stays_absent, gets_empty_value };

    Status update(Slot& slot, const Field& field, const schema::Cursor& expected, Absent absent);
    Status set_value(Slot& slot, const Field& field, const schema::Cursor& expected);
    Status clear(Slot& slot, const Field& field, const schema::Cursor& expected, Absent absent);
    /// Its comments go to the row's element.
    void remove(Slot& slot);
    Status make_empty_value(Slot& slot, const Field& field, const schema::Cursor& expected);

    Status update_children(Node& container, const Field& field, const schema::Cursor& expected, Absent absent);
    /// `$type` and `$version`, which say which type the other fields belong to.
    Status update_tags(Node& list, const Field& field, const schema::Cursor& expected);
    Status update_named(NamedRecords& records, const Field& field, const schema::Cursor& inside, Absent absent);
    Status update_elements(Node& container, const Field& field, const schema::Cursor& inside);
    Status update_element(std::vector<Slot>& slots, const Field& element, const schema::Cursor& inside);
    /// Fails at a gap that no empty value can fill.
    Status append_elements(Node& container, std::vector<Slot> slots, const Field& field, const schema::Cursor& inside);

    [[nodiscard]] bool has_own_value(const Field& field) const;
    /// The first column at or below the field whose cell isn't blank.
    [[nodiscard]] std::optional<std::size_t> filled_column(const Field& field) const;
    /// The same, but only below the field.
    [[nodiscard]] std::optional<std::size_t> filled_part(const Field& field) const;

    CellReader& cells_;
    const Row& row_;
    std::vector<Comment> orphaned_comments_;
};

} // namespace cairn::csv
