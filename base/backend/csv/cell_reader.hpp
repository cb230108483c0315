#pragma once

#include "backend/csv/columns.hpp"
#include "backend/csv/fields.hpp"
#include "schema/cursor.hpp"

namespace cairn::csv {

/// The enumerator or the alternative that the text names, though in another case or with spaces. Empty if none.
std::string_view name_like(std::string_view text, const schema::StoredType& type);

/// Gives a cell that isn't empty its type, and reads it.
class CellReader {
public:
    /// `form` is that of the file that the values go into.
    CellReader(Columns& columns, Form form, const CsvOptions& options)
        : columns_(columns), form_(form), takes_errors_(options.as_typed) {}

    /// The type is the schema's, or else that of `old`, of the other elements, or of the whole column.
    Result<Node> read(const Row& row, const Field& field, const schema::Cursor& expected, const Node* old);
    /// Whether the field holds text, where the schema doesn't say.
    bool holds_text(const Field& field);
    void note(Notice notice) { columns_.notices.push_back(std::move(notice)); }

private:
    Result<Node> read_by_schema(const Row& row, std::size_t column, const schema::Cursor& expected, const Node* old);
    /// A cell that has an apostrophe in front is text, and any other is a bool or a number if it can be.
    Result<Node> read_either(const Row& row, std::size_t column, const schema::Cursor& expected);
    Result<Node> read_as(Type type, const Row& row, std::size_t column);
    Result<Node> read_untyped_number(Type usual, const Row& row, std::size_t column);

    Columns& columns_;
    Form form_;
    bool takes_errors_;
};

} // namespace cairn::csv
