#pragma once

#include "backend/csv/fields.hpp"
#include "backend/csv/sheet.hpp"
#include "schema/model.hpp"

namespace cairn::csv {

/// Reads each header as a path, whose ids are spelled as the schema or the known fields spell them.
/// `row_type` may be null. `known` has the paths of the elements that the rows are merged into.
Result<Field> read_headers(const Sheet& sheet, const schema::StoredType* row_type, const Field& known,
                           const Limits& limits);

/// The path as it is typed. A header that is no path, such as `No.`, is one id.
RecordPath path_of_header(std::string_view header);
/// A header that is read as this path. Ids have quotes only where they need them for that.
std::string header_for(const RecordPath& path);

/// Tells whether a header starts with an id that the schema or the known fields have. It borrows both.
IsFieldName field_names(const schema::StoredType* row_type, const Field& known);

} // namespace cairn::csv
