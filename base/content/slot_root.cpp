#include "content/data_name.hpp"
#include "content/saved_files.hpp"

#include <map>
#include <set>

namespace cairn::content {
namespace {

class SlotRoot final : public Root {
public:
    SlotRoot(path::SaveDirectory slot, FileSystem* file_system)
        : where_{.save = std::move(slot), .file_system = file_system} {
        folders_[""];
        for (const std::string& file : detail::SlotAccess::files_of(where_.save)->names()) {
            std::string folder;
            for (const std::string_view part : parts_of(file)) {
                folders_[folder].emplace(part);
                folder = name_in(folder, part);
            }
        }
    }

    [[nodiscard]] FileName name() const override { return where_.save.directory; }

    Result<FileInfo> info(const std::string& name) override {
        return FileInfo{folders_.contains(name) ? FileInfo::Kind::folder : FileInfo::Kind::file};
    }

    Result<std::vector<std::string>> list(const std::string& folder) override {
        const std::set<std::string>& names = folders_.at(folder);
        return std::vector(names.begin(), names.end());
    }

    Result<std::unique_ptr<ByteSource>> open(const std::string& file) override { return path::open(where_, file); }

private:
    path::Directories where_;
    std::map<std::string, std::set<std::string>> folders_;
};

} // namespace

std::shared_ptr<Root> make_slot_root(path::SaveDirectory slot, FileSystem* file_system) {
    return std::make_shared<SlotRoot>(std::move(slot), file_system);
}

} // namespace cairn::content
