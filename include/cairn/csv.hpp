#pragma once

#include <cairn/byte_stream.hpp>
#include <cairn/schema.hpp>
#include <cairn/tree.hpp>

// Arrays of lists to and from the tables that spreadsheets save. See docs/tables.md.
namespace cairn {

struct CsvOptions {
    /// Where the array lies in the document. If empty, it is the root's value or its only array of lists.
    std::string path{};
    /// That of the whole document. It gives the columns their names and their types, and is borrowed.
    const Schema* schema = nullptr;
    /// Reading tells these two from the file, and fails where it can't. Writing takes a comma and a point,
    /// or a semicolon where the decimal mark is a comma.
    std::optional<char> delimiter{};
    std::optional<char> decimal_mark{};
    /// Counted from 1, as a spreadsheet does. With 0 it is the first row that is no title.
    std::size_t header_row = 0;
    /// The headers of columns that aren't read, such as a designer's notes. For one without a header, its letters.
    std::vector<std::string> skipped_columns{};
    NoticeSink notices{};
    Limits limits{};
    /// For reading a file without a byte-order mark, such as "windows-1252". By default it is UTF-8.
    std::string encoding{};
};

/// A document with one list for each row, in an array at `options.path`. An error names the cell.
/// With a schema, the rows are checked too.
CAIRN_API Result<Block> read_csv(ByteSource& source, const CsvOptions& options = {});

/// Writes UTF-8 with one row for each element. A notice tells if `read_csv` would give anything else back.
CAIRN_API Result<void> write_csv(View document, ByteSink& sink, const CsvOptions& options = {});

/// Puts each row's values into the element that has the same value in the column `key`, or else adds the row. All else
/// in `root` stays, and after a failure nothing has changed. An empty `key` is the one that the schema declares, or
/// else the column named like `id`, `key` or `name`. `form` is that of the file; in JSON a number may change its type.
/// Load JSON with the same schema, so that its maps have the columns that `write_csv` gives them.
CAIRN_API Result<void> merge_csv(Node& root, Form form, ByteSource& source, std::string_view key,
                                 const CsvOptions& options = {});

} // namespace cairn
