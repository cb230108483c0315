#include "content/data_name.hpp"
#include "content/saved_files.hpp"
#include "platform/files.hpp"

#include <map>
#include <mutex>
#include <set>

namespace cairn::content {
namespace {

class SlotRoot final : public Root {
public:
    SlotRoot(std::shared_ptr<const detail::SavedFiles> files, FileSystem& disk)
        : files_(std::move(files)), disk_(disk) {}

    [[nodiscard]] FileName name() const override { return files_->directory(); }

    Result<FileInfo> info(const std::string& name) override {
        return FileInfo{folders().contains(name) ? FileInfo::Kind::folder : FileInfo::Kind::file};
    }

    Result<std::vector<std::string>> list(const std::string& folder) override {
        const auto found = folders().find(folder);
        if (found == folders().end()) return std::vector<std::string>();
        return std::vector(found->second.begin(), found->second.end());
    }

    Result<std::unique_ptr<ByteSource>> open(const std::string& file) override { return files_->open(disk_, file); }

private:
    using Folders = std::map<std::string, std::set<std::string>>;

    /// They are made at the first call, as opening one file must take constant time.
    const Folders& folders() {
        const std::lock_guard lock(mutex_);
        if (!folders_.empty()) return folders_;
        Folders all{{"", {}}};
        for (const std::string& file : files_->names()) {
            std::string folder;
            for (const std::string_view part : parts_of(file)) {
                all[folder].emplace(part);
                folder = name_in(folder, part);
            }
        }
        return folders_ = std::move(all);
    }

    std::shared_ptr<const detail::SavedFiles> files_;
    FileSystem& disk_;
    std::mutex mutex_;
    Folders folders_;
};

} // namespace

std::shared_ptr<Root> make_slot_root(const path::SaveDirectory& slot, FileSystem* file_system) {
    return std::make_shared<SlotRoot>(detail::SlotAccess::share_files(slot), platform::or_native(file_system));
}

Error missing_from_slot(const FileName& file) {
    return Error(ErrorCode::damaged, "the slot is damaged: this file is missing").with_file(file.text());
}

Error slot_is_gone(const FileName& directory) {
    return Error(ErrorCode::io, "this version of the slot is gone; use the slot that the latest save returned")
        .with_file(directory.text());
}

} // namespace cairn::content
