#pragma once

#include "content/checks/projects.hpp"

namespace cairn::content {

/// The files of a folder that go into its package. As a root it has no others, so a check of it finds what would be
/// missed once it is shipped.
class Sources final : public Root {
public:
    struct Entry {
        Holding holding;
        /// For a folder.
        std::vector<std::string> names{};
    };

    /// Leaves out `package`, and adds to `mistakes` what can't be shipped.
    static Result<std::shared_ptr<Sources>> scan(const FileName& folder, const FileName& package, Projects& projects,
                                                 FileSystem* file_system, std::vector<Error>& mistakes);

    /// By their names, with the top as "".
    [[nodiscard]] const std::map<std::string, Entry>& entries() const { return entries_; }
    /// Fails if a file has changed since the scan.
    [[nodiscard]] Status check_unchanged() const;

    [[nodiscard]] FileName name() const override { return entries_.at("").holding.mount->directory; }
    Result<FileInfo> info(const std::string& name) override;
    Result<std::vector<std::string>> list(const std::string& folder) override;
    Result<std::unique_ptr<ByteSource>> open(const std::string& file) override;

private:
    class Scanner;

    std::map<std::string, Entry> entries_;
};

} // namespace cairn::content
