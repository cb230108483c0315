#pragma once

#include "backend/csv/fields.hpp"
#include "backend/csv/sheet.hpp"
#include "backend/csv/table_place.hpp"

namespace cairn::csv {

/// A sheet whose headers are understood. In a map, the column of the ids is the field `$key`.
struct Table {
    Sheet sheet;
    /// It borrows from the options' schema.
    TablePlace place;
    Field fields;
    char decimal_mark = '.';

    /// For a map.
    [[nodiscard]] std::size_t id_column() const;
};

/// `known` has the paths of the elements that the rows are merged into.
Result<Table> read_headers_of(Sheet sheet, TablePlace place, const Field& known, const CsvOptions& options);
Result<Sheet> read_sheet_for(ByteSource& source, const TablePlace& place, const Field& known,
                             const CsvOptions& options);

/// Fails if the row's id can't be that of a map's list.
Status check_id(std::string_view id, const Row& row, const Table& table);
/// The error for a row whose key, which starts at `column`, an earlier row has too.
Error repeated_key(const Row& row, std::size_t column, std::size_t earlier_row);

/// For each element, the row that gave it its values.
class RowsByElement {
public:
    /// `id` is empty in an array.
    void add(std::size_t position, const std::string& id, const Row& row);
    /// Null unless the path leads into an element that has a row.
    [[nodiscard]] const Row* find(const RecordPath& path, const TablePlace& place) const;

private:
    std::map<std::size_t, const Row*> by_position_;
    std::map<std::string, const Row*> by_id_;
};

/// Gives notices their file, and passes them to the options' sink.
void pass_on(std::vector<Notice> notices, const std::string& file, const CsvOptions& options);

} // namespace cairn::csv
