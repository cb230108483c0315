#pragma once

#include <cairn/root.hpp>

namespace cairn::content {

/// A folder, which need not exist. It borrows the disk.
class FolderRoot final : public Root {
public:
    FolderRoot(FileSystem& disk, FileName folder) : disk_(disk), folder_(std::move(folder)) {}

    [[nodiscard]] FileName name() const override { return folder_; }
    Result<FileInfo> info(const std::string& name) override { return disk_.info(folder_ / name); }
    Result<std::vector<std::string>> list(const std::string& folder) override { return disk_.list(folder_ / folder); }
    Result<std::unique_ptr<ByteSource>> open(const std::string& file) override { return disk_.open(folder_ / file); }

    bool is_link(const std::string& name) {
        return disk_.link_target(folder_ / name).value_or(std::nullopt).has_value();
    }

private:
    FileSystem& disk_;
    FileName folder_;
};

} // namespace cairn::content
