#pragma once

#include "content/packages/bundle.hpp"
#include "content/zip_file.hpp"

#include <list>
#include <mutex>
#include <unordered_set>

namespace cairn::content {

/// The folder of a package that holds its index and its bundles.
inline constexpr std::string_view package_folder = "cairn-package";
inline constexpr std::string_view package_format_id = "cairn_package";
inline constexpr std::uint32_t package_format = 1;
inline constexpr std::size_t most_files_a_bundle = 1024;

inline std::string package_index_name() { return std::string(package_folder) + "/index"; }
inline std::string bundle_name(std::size_t number) {
    return std::string(package_folder) + '/' + std::to_string(number);
}

/// Shows any zip archive with the files of its bundles in place of those. A package may lie in any of its folders.
class PackageZip final : public ZipFile {
public:
    /// Reads each index, but no bundle.
    static Result<std::shared_ptr<PackageZip>> over(std::shared_ptr<ZipFile> zip, const RootLimits& limits);

    Status for_each_entry(const std::function<Status(const ZipEntry&)>& visit) override;
    bool is_marked_unicode(const ZipEntry& entry) override;
    /// A bundled file is written anew. It doesn't rewind, so that no error gets a line that isn't its source's.
    Result<std::unique_ptr<ByteSource>> open(std::uint64_t number, std::uint64_t size, std::string name) override;

    /// Whether the whole archive is one.
    [[nodiscard]] bool is_package() const { return is_package_; }
    [[nodiscard]] bool has_bundles() const { return !bundles_.empty(); }
    static bool is_bundled(std::uint64_t number) { return number >= first_bundled_number; }
    /// `name` is for errors. Any thread may call it.
    Result<Block> read_bundled(std::uint64_t number, const std::string& name, const LoadOptions& options);

private:
    static constexpr std::uint64_t first_bundled_number = std::uint64_t{1} << 63U;

    struct Bundle {
        ZipEntry entry;
        std::size_t file_count = 0;
        std::uint64_t names_hash = 0;
    };
    struct File {
        std::string name;
        std::size_t bundle;
        std::size_t row;
    };
    struct CachedBundle {
        std::size_t number;
        std::shared_ptr<const std::vector<BundledFile>> files;
        std::size_t bytes;
    };
    class IndexReader;

    Result<std::shared_ptr<const BundledFile>> fetch(std::uint64_t number, const std::string& name,
                                                     const Limits& limits);
    std::shared_ptr<const std::vector<BundledFile>> find_cached(std::size_t bundle);
    void keep(std::size_t bundle, const std::shared_ptr<const std::vector<BundledFile>>& files);

    std::shared_ptr<ZipFile> zip_;
    RootLimits limits_;
    bool is_package_ = false;
    /// The numbers of the indexes and the bundles.
    std::unordered_set<std::uint64_t> hidden_entries_;
    std::vector<Bundle> bundles_;
    std::vector<File> files_;

    std::mutex cache_mutex_;
    /// The one that was used last comes first.
    std::list<CachedBundle> cache_;
    std::size_t cached_bytes_ = 0;
};

} // namespace cairn::content
