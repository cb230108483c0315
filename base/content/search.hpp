#pragma once

#include <cairn/path.hpp>

// Looks for one name in each of the directories in turn. Unlike a `Content`, it has no index, and asks the disk.
namespace cairn::content {

/// A file or a folder in a root. A file that a slot found by itself has no root.
struct SearchHit {
    path::Match match;
    std::shared_ptr<Root> root{};
    std::string stored_name{};
};

inline constexpr std::size_t all_hits = ~std::size_t{0};

/// The winner comes first, and the search stops once it has `enough`. `save` takes the place of `where.save`.
/// It fails as `not_found` if there is none.
Result<std::vector<SearchHit>> find_files(const path::SaveDirectory& save, const path::Directories& where,
                                          std::string_view name, std::size_t enough);
/// Every spelling of a folder's name in every directory. It fails as `not_found` if there is none.
/// `where.save` is a plain directory.
Result<std::vector<SearchHit>> find_folders(const path::Directories& where, std::span<const std::string> parts);

FileName with_parts(FileName name, std::span<const std::string> parts);

} // namespace cairn::content
