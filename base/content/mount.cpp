#include "content/mount.hpp"

#include "content/archive.hpp"
#include "content/archive_top.hpp"
#include "content/data_name.hpp"
#include "content/packages/package.hpp"
#include "platform/files.hpp"

#include <algorithm>

namespace cairn {

Root::~Root() = default;

namespace content {
namespace {

/// Its data files would seem to be missing.
Result<Mount> refuse_unpacked_package(Mount mount) {
    const bool is_folder = mount.kind == Mount::Kind::folder || mount.kind == Mount::Kind::given;
    if (!is_folder || mount.root->info(package_index_name()).value_or({}).kind != FileInfo::Kind::file) return mount;
    return Error(ErrorCode::other_format, "is a package that was unpacked; use its zip archive as it is")
        .with_file(mount.directory.text());
}

} // namespace

Result<std::vector<std::string>> Mount::list(const std::string& stored_name) const {
    Result<std::vector<std::string>> names = root->list(stored_name);
    if (!names && names.error().code() == ErrorCode::not_found) return std::vector<std::string>();
    return names;
}

Status check_exists(const Mount& mount) {
    const auto about = [&](const Error& error) { return mount.blame(error.with_file(mount.directory.text())); };
    switch (mount.kind) {
    case Mount::Kind::missing: return about({ErrorCode::not_found, "doesn't exist"});
    case Mount::Kind::offline: return about({ErrorCode::io, "is on a drive or a share that is offline"});
    case Mount::Kind::other_file:
        return about({ErrorCode::other_format, "wanted a folder or a zip archive, found another file"});
    default: return {};
    }
}

Result<Mount> Mounter::mount(const FileName& directory) {
    const auto blamed = [&](const Error& error) {
        return is_addon(directory) ? error.with_addon(directory.text()) : error;
    };
    Result<Mount> opened = open(directory).and_then(refuse_unpacked_package).transform_error(blamed);
    if (!opened || opened->kind != Mount::Kind::archive || !opened->tops.empty()) return opened;
    const bool is_game = directory == where_.game;
    if (!game_ && !is_game && !where_.game.empty()) {
        Result<Mount> game = Mounter(where_, ignore_notices, working_directory_).mount(where_.game);
        if (!game) return game;
        game_ = std::make_shared<const Mount>(std::move(*game));
    }
    return tops_without_manifest(*opened, is_game ? nullptr : game_).transform([&](std::vector<std::string> tops) {
        opened->tops = std::move(tops);
        return std::move(*opened);
    });
}

Result<FileInfo> Mounter::info(const FileName& directory) const {
    return locate(directory).transform([](const Location& location) { return location.info; });
}

bool Mounter::is_addon(const FileName& directory) const { return std::ranges::count(where_.addons, directory) != 0; }

Result<Mounter::Location> Mounter::locate(const FileName& directory) const {
    const Location whole{working_directory_ / directory, {}};
    FileSystem& disk = platform::or_native(where_.file_system);
    const Result<FileInfo> own = disk.info(whole.name);
    if (!own) return own.error();
    if (own->kind != FileInfo::Kind::missing) return Location{whole.name, *own};
    for (Location outer = whole; outer.name.parent() != outer.name && outer.name.parent() != ".";) {
        outer.inner_folder = name_in(outer.name.leaf(), outer.inner_folder);
        outer.name = outer.name.parent();
        outer.info = disk.info(outer.name).value_or({FileInfo::Kind::folder});
        if (outer.info.kind != FileInfo::Kind::missing) return outer.info.kind == FileInfo::Kind::file ? outer : whole;
    }
    return whole;
}

Result<Mount> Mounter::open(const FileName& directory) const {
    Mount mount{.directory = directory, .is_addon = is_addon(directory)};
    for (const std::shared_ptr<Root>& given : where_.roots) {
        if (!given || given->name() != directory) continue;
        mount.root = given;
        mount.kind = Mount::Kind::given;
        return mount;
    }
    FileSystem& disk = platform::or_native(where_.file_system);
    mount.folder = std::make_shared<FolderRoot>(disk, working_directory_ / directory);
    mount.root = mount.folder;
    const Result<Location> found = locate(directory);
    // Without the saved game or the game's own files, whatever was found in their place would be wrong.
    const bool is_optional = directory == where_.user || mount.is_addon;
    if (!found && is_optional && platform::is_offline(found.error())) {
        mount.kind = Mount::Kind::offline;
        mount.tops.clear();
        return mount;
    }
    if (!found) return found.error();
    if (found->info.kind == FileInfo::Kind::folder) return mount;

    const Result<bool> is_zip = found->info.kind == FileInfo::Kind::file ? is_archive(disk, found->name) : false;
    if (!is_zip) return is_zip.error();
    const bool is_there = found->info.kind != FileInfo::Kind::missing && found->inner_folder.empty();
    mount.kind = is_there ? Mount::Kind::other_file : Mount::Kind::missing;
    return *is_zip ? open_as_archive(std::move(mount), *found) : mount;
}

Result<Mount> Mounter::open_as_archive(Mount mount, const Location& location) const {
    Result<std::unique_ptr<RandomAccessFile>> file =
        platform::or_native(where_.file_system).open_random_access(location.name);
    if (!file) return file.error();
    const Result<OpenArchive> archive = open_archive(
        std::move(*file), {mount.directory, location.inner_folder, mount.is_addon, where_.limits}, notices_);
    if (!archive) return archive.error();
    if (!archive->root) return mount;
    mount.root = archive->root;
    mount.archive = archive->root;
    mount.kind = Mount::Kind::archive;
    mount.folder = nullptr;
    mount.tops.clear();
    if (archive->top || !location.inner_folder.empty()) mount.tops = {archive->top.value_or("")};
    return mount;
}

} // namespace content
} // namespace cairn
