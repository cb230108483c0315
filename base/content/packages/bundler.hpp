#pragma once

#include "content/holding.hpp"
#include "content/packages/bundle.hpp"
#include "content/zip_file.hpp"

namespace cairn::content {

/// Gathers a package's data files, and deals them out to bundles.
class Bundler {
public:
    explicit Bundler(const Limits& limits) : limits_(limits) {}

    /// False for a file that must be stored as it is, as it isn't data, or a bundle would lose something of it.
    Result<bool> add(const std::string& name, const Holding& source);
    [[nodiscard]] std::size_t file_count() const { return files_.size(); }

    /// The index and the bundles. It tells `progress` how many more files are done.
    Result<std::vector<NewZipEntry>> finish(const std::function<void(std::size_t)>& progress);

private:
    struct File {
        std::string name;
        BundledFile data;
        std::string shape;
        /// With its arrays unpacked.
        std::uint64_t size;
    };

    /// How many of these go into the next bundle.
    static std::size_t bundle_size(std::span<const File> files);

    Limits limits_;
    std::vector<File> files_;
};

/// An entry that holds these bytes, which are compressed already.
NewZipEntry stored_entry(std::string name, std::vector<std::byte> bytes);

} // namespace cairn::content
