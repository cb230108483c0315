#pragma once

#include <cairn/byte_stream.hpp>
#include <cairn/schema.hpp>
#include <cairn/tree.hpp>

// Arrays and maps of lists, to and from the tables that spreadsheets save. See docs/tables.md.
namespace cairn {

namespace csv {
struct Table;
}

/// How a table that was read is laid out. A copy is cheap.
struct CsvLayout {
    /// Null until a table is read.
    std::shared_ptr<const csv::Table> table{};
};

/// Pointers are borrowed. Where an option that settles a question is left out, reading fails as `ambiguous` if the
/// answer matters.
struct CsvOptions {
    enum class Quotes : std::uint8_t {
        csv,  ///< A quote at a cell's start encloses the cell, which may then hold delimiters and line breaks.
        text, ///< Quotes are ordinary characters.
    };
    /// What the cells that a row lacks at its end mean to a merge.
    enum class ShortRows : std::uint8_t { keep, empty };
    enum class Side : std::uint8_t { sheet, file };

    /// Where the array or the map lies in the document. If empty, it is the root's value or its only table.
    std::string path{};
    /// That of the whole document. It gives the columns their names and their types.
    const Schema* schema = nullptr;
    /// Reading takes a tab if the source's name ends in `.tsv`, and otherwise the mark in the header's line.
    /// Writing takes a comma, or a semicolon where the decimal mark is a comma.
    std::optional<char> delimiter{};
    /// Reading tells it from the numbers. Writing takes a point.
    std::optional<char> decimal_mark{};
    /// Counted from 1, as a spreadsheet does. With 0 it is the first row that is no title.
    std::size_t header_row = 0;
    /// The headers of columns that aren't read, such as a designer's notes. For one without a header, its letters.
    std::vector<std::string> skipped_columns{};
    NoticeSink notices{};
    Limits limits{};
    /// For reading a file without a byte-order mark, such as "windows-1252". By default it is UTF-8.
    std::string encoding{};
    std::optional<Quotes> quotes{};
    /// Read cells that a spreadsheet seems to have mangled, such as `#REF!` or a rounded fraction, as edits.
    bool as_typed = false;
    /// The document's keys, such as those of its project. They win over the schema's.
    const Rules* rules = nullptr;
    /// The key's column, or several with commas between them. By default it is the declared key, or else a column such
    /// as `id` or `name`.
    std::string key{};

    // These are for a merge.

    std::optional<ShortRows> short_rows{};
    /// The headers of columns that no element has yet, and that are meant as new fields. A schema's need no mention.
    std::vector<std::string> added_columns{};
    /// Whose value stays where both have changed a cell.
    std::optional<Side> winner{};

    /// For writing: end each row with digests of its cells, by which a merge knows what was edited.
    bool digests = true;
    /// `read_csv` fills it in. `write_csv` then keeps that table's columns, its spellings and its digests.
    CsvLayout* layout = nullptr;
};

/// Whether a file is a table: its name ends in `.csv` or `.tsv`, and it doesn't start as binary data, XML or JSON does.
/// `start` has at least 64 bytes, unless the file is shorter.
CAIRN_API bool is_table(std::string_view name, Bytes start);

/// A document with one list for each row, at `options.path`. The lists are in an array, or in a map if a column holds
/// their ids. An error names the cell. With a schema, the rows are checked too.
CAIRN_API Result<Block> read_csv(ByteSource& source, const CsvOptions& options = {});

/// Writes UTF-8 with one row for each element. A notice tells if `read_csv` would give anything else back.
CAIRN_API Result<void> write_csv(View document, ByteSink& sink, const CsvOptions& options = {});

/// Puts each row's edits into the element that has the same key, or else adds the row. All else in `root` stays, and
/// after a failure nothing has changed. In a sheet without digests, every cell counts as edited. Conflicts fail as
/// `ambiguous`: the error names the first, and notices name the others.
///
/// A `key` that isn't empty takes the place of that in the options.
/// `form` is that of the file; in JSON a number may change its type.
/// Load JSON with the same schema, so that its maps have the columns that `write_csv` gives them.
CAIRN_API Result<void> merge_csv(Node& root, Form form, ByteSource& source, std::string_view key,
                                 const CsvOptions& options = {});

} // namespace cairn
