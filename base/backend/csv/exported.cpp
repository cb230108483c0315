#include "backend/csv/exported.hpp"

#include "backend/csv/headers.hpp"

namespace cairn::csv {

Result<ExportReader> ExportReader::of(const Table& table, std::span<const Leaf> leaves, const Columns& columns) {
    Result<DigestReader> digests = DigestReader::of(table.sheet);
    if (!digests) return digests.error();
    ExportReader reader(std::move(*digests), leaves, columns);
    reader.names_.resize(table.sheet.header.cells.size());
    reader.positions_.resize(reader.names_.size());
    for (const Leaf& leaf : leaves) {
        // Either the header or the file's field may have been spelled anew since.
        const std::string typed = path_of_header(table.sheet.header.text(leaf.column())).text();
        const std::string& name = reader.digests_.position_of(typed) ? typed : leaf.name;
        reader.names_[leaf.column()] = name;
        reader.positions_[leaf.column()] = reader.digests_.position_of(name);
    }
    return reader;
}

Result<Exported> ExportReader::read(const Row& row) const {
    return digests_.read(row).transform([&](const std::vector<CellDigests>& digests) { return compare(row, digests); });
}

Exported ExportReader::as_added(const Row& row) const { return compare(row, {}); }

Exported ExportReader::compare(const Row& row, std::span<const CellDigests> digests) const {
    Exported exported{std::vector<CellDigests>(names_.size()), std::vector<bool>(names_.size()), digests.empty()};
    for (const Leaf& leaf : leaves_) {
        const std::size_t column = leaf.column();
        if (!digests.empty() && positions_[column]) exported.digests[column] = digests[*positions_[column]];
        exported.is_edited[column] =
            !shows_digest(*columns_, row, column, names_[column], exported.digests[column].exact);
    }
    return exported;
}

} // namespace cairn::csv
