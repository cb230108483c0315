#include "content/search.hpp"

#include "content/data_name.hpp"
#include "content/mount.hpp"
#include "content/saved_files.hpp"
#include "platform/files.hpp"

#include <algorithm>

namespace cairn::content {
namespace {

class Search {
public:
    using Parts = std::span<const std::string>;
    enum class Goal : std::uint8_t { file, folders };

    Search(const path::SaveDirectory& save, const path::Directories& where, Parts parts, Goal goal)
        : save_(save), where_(where), disk_(platform::or_native(where.file_system)), parts_(parts), goal_(goal) {}

    /// Matches in order, until there are `enough`.
    Result<std::vector<SearchHit>> run(std::size_t enough) {
        Status status = search_save();
        std::vector<FileName> others{where_.user};
        others.insert(others.end(), where_.addons.begin(), where_.addons.end());
        others.push_back(where_.game);
        for (const FileName& directory : others) {
            if (status && matches_.size() < enough) status = search(directory);
        }
        if (!status) return status.error();
        if (!matches_.empty()) return matches_;
        return Error(ErrorCode::not_found,
                     tried_.empty() ? "not found, as no directory is given" : "not found; tried " + tried_)
            .with_file(with_parts({}, parts_).text());
    }

private:
    Status search_save() {
        const detail::SavedFiles* slot = detail::SlotAccess::files_of(save_);
        if (slot == nullptr) return search(save_.directory);
        const std::string wanted = with_parts({}, parts_).text();
        if (!slot->contains(wanted)) {
            tried_ = with_parts(save_.directory, parts_).text();
            return {};
        }
        return slot->find(disk_, wanted).transform([&](const path::Match& match) { matches_.push_back({match}); });
    }

    Status search(const FileName& directory) {
        if (directory.empty()) return {};
        tried_ += (tried_.empty() ? "" : ", ") + with_parts(directory, parts_).text();
        const Result<Mount> mount = mounter_.mount(directory);
        if (!mount) return mount.error();
        const std::size_t earlier = matches_.size();
        for (const std::string& top : mount->tops) {
            if (goal_ == Goal::file && matches_.size() != earlier) break;
            if (Status searched = search(*mount, top); !searched) return searched;
        }
        return {};
    }

    Status search(const Mount& mount, const std::string& top) {
        Root& root = *mount.root;
        const std::string exact = with_parts(top, parts_).text();
        // Systems fold other letters each in their own way, so only an ASCII name may be left to them.
        const bool may_look_up = goal_ == Goal::file && std::ranges::all_of(parts_, is_ascii);
        if (may_look_up && root.info(exact).value_or({}).kind == FileInfo::Kind::file) {
            matches_.push_back({mount.match(exact), mount.root, exact});
            return {};
        }
        std::vector<std::string> found;
        if (Status walked = walk(root, top, parts_, found); !walked) return walked;
        for (const std::string& name : found) {
            const Result<FileInfo> info = root.info(name);
            if (!info) return info.error();
            if (goal_ == Goal::file) {
                if (info->kind != FileInfo::Kind::file) return is_no_file(mount.match(name).file);
                matches_.push_back({mount.match(name), mount.root, name});
                break;
            }
            if (info->kind == FileInfo::Kind::folder) matches_.push_back({mount.match(name), mount.root, name});
        }
        return {};
    }

    /// Finds every spelling of `parts` below `folder`: the exact one first, then in byte order.
    static Status walk(Root& root, const std::string& folder, Parts parts, std::vector<std::string>& found) {
        if (parts.empty()) {
            found.push_back(folder);
            return {};
        }
        Result<std::vector<std::string>> names = root.list(folder);
        if (!names) return names.error().code() == ErrorCode::not_found ? Status() : names.error();
        std::erase_if(*names, [&](const std::string& name) { return !is_same_name(name, parts[0]); });
        std::ranges::sort(*names, {}, [&](const std::string& name) { return std::pair(name != parts[0], name); });
        for (const std::string& name : *names) {
            if (Status walked = walk(root, name_in(folder, name), parts.subspan(1), found); !walked) return walked;
        }
        return {};
    }

    const path::SaveDirectory& save_;
    const path::Directories& where_;
    FileSystem& disk_;
    Mounter mounter_{where_};
    Parts parts_;
    Goal goal_;
    std::vector<SearchHit> matches_;
    std::string tried_;
};

} // namespace

Result<std::vector<SearchHit>> find_files(const path::SaveDirectory& save, const path::Directories& where,
                                          std::string_view name, std::size_t enough) {
    return split_file_name(name).and_then(
        [&](Search::Parts parts) { return Search(save, where, parts, Search::Goal::file).run(enough); });
}

Result<std::vector<SearchHit>> find_folders(const path::Directories& where, std::span<const std::string> parts) {
    return Search(where.save, where, parts, Search::Goal::folders).run(all_hits);
}

FileName with_parts(FileName name, std::span<const std::string> parts) {
    for (const std::string& part : parts) name = name / part;
    return name;
}

} // namespace cairn::content
