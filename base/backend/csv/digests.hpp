#pragma once

#include "backend/csv/sheet.hpp"

#include <map>

// The columns in which an export records what each cell held. See docs/format.md.
namespace cairn::csv {

class Columns;

/// Stands for what a cell held, however a spreadsheet spells that.
using Digest = std::uint64_t;
inline constexpr Digest empty_cell = ~Digest{0};

/// Several digests as a map's key. A vector won't do, as libstdc++ 12 misorders those on big-endian machines.
class DigestKey {
public:
    void push_back(Digest digest) { bytes_ += text_of(std::as_bytes(std::span(&digest, 1))); }
    bool operator<(const DigestKey& other) const { return bytes_ < other.bytes_; }

private:
    std::string bytes_;
};

/// What an export records of one cell.
struct CellDigests {
    Digest exact = empty_cell;
    /// For a fraction that a spreadsheet would shorten: that of its first digits.
    Digest rough = empty_cell;
};

/// `column` is the text of the value's path. The value may be null, and is no list and no array.
Digest digest_of(std::string_view column, const Node* value);
CellDigests digests_of(std::string_view column, const Node* value);
/// Whether the sheet's cell shows the value that has this digest.
bool shows_digest(const Columns& columns, const Row& row, std::size_t column, std::string_view path, Digest digest);
/// Whether it is a number whose first digits have this rough digest.
bool shows_roughly(const Columns& columns, const Row& row, std::size_t column, std::string_view path, Digest rough);

/// Tells one export from another, by all the values in its array or its map.
Digest mark_of_export(const Node& elements);

/// Whether a cell of digests is that of a row that had no values.
bool records_only_empty_cells(std::string_view cell);

/// The headers of the digests' columns, given the paths of all others.
std::vector<std::string> digest_headers(Digest mark, std::span<const std::string> columns);
/// One row's cells in those columns.
std::vector<std::string> digest_cells(Digest mark, std::span<const CellDigests> digests);

/// Reads a sheet's digests.
class DigestReader {
public:
    /// Fails if a header is damaged. The sheet is borrowed.
    static Result<DigestReader> of(const Sheet& sheet);

    /// Where the column with this path is among a row's digests. Nothing if it wasn't exported.
    [[nodiscard]] std::optional<std::size_t> position_of(std::string_view path) const;
    /// Empty for a row that was added to the sheet, or pasted from another export.
    Result<std::vector<CellDigests>> read(const Row& row) const;

private:
    explicit DigestReader(const Sheet& sheet) : sheet_(&sheet) {}

    const Sheet* sheet_;
    Digest mark_ = empty_cell;
    std::map<Digest, std::size_t> positions_;
    /// For each of the sheet's digest columns, how many digests a cell has.
    std::vector<std::size_t> counts_;
};

} // namespace cairn::csv
