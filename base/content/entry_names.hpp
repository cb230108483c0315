#pragma once

#include "content/archive.hpp"
#include "content/zip_file.hpp"

namespace cairn::content {

/// Tells which entries of an archive belong to the root, and what they are called there. The manifest settles both.
/// It borrows the archive and the request.
class EntryNames {
public:
    static Result<EntryNames> of(ZipFile& zip, const ArchiveRequest& request);

    /// The entry's name in UTF-8, from the root's folder on. Nothing for litter, and for an entry that doesn't count.
    [[nodiscard]] Result<std::optional<std::string>> name_of(const ZipEntry& entry) const;
    /// The root's folder that holds the manifest, if there is one.
    [[nodiscard]] const std::optional<std::string>& top() const { return top_; }

private:
    EntryNames(ZipFile& zip, const ArchiveRequest& request);

    [[nodiscard]] Result<std::optional<ZipEntry>> find_manifest() const;
    Status follow(const ZipEntry& manifest);
    [[nodiscard]] Result<std::string> decoded(const ZipEntry& entry) const;
    [[nodiscard]] std::string below_folder(std::span<const std::string_view> parts) const;

    ZipFile* zip_;
    const ArchiveRequest* request_;
    std::size_t folder_depth_;
    /// The folder whose entries count: in UTF-8, and as the archive stores it.
    std::string wanted_;
    std::string stored_wanted_;
    std::optional<std::string> top_;
    std::string code_page_;
};

} // namespace cairn::content
