#include "content/mount.hpp"

#include "content/archive.hpp"
#include "content/data_name.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "platform/files.hpp"

#include <algorithm>

namespace cairn {

Root::~Root() = default;

namespace content {
namespace {

/// The folder that holds all of an archive but its documents, if there is one.
std::optional<std::string> sole_folder(Root& archive) {
    std::vector<std::string> names = archive.list("").value();
    std::erase_if(names, [](const std::string& name) { return is_document(folded(name)); });
    if (names.size() != 1 || archive.info(names[0]).value().kind != FileInfo::Kind::folder) return std::nullopt;
    return names[0];
}

/// As `axes` or `axes-main` is to `Axes-1.2.zip`.
bool is_named_after(const std::string& folder, const FileName& archive) {
    const auto first_word = [](const std::string& name) { return folded(name.substr(0, name.find_first_of(" -_."))); };
    return first_word(folder) == first_word(archive.leaf());
}

} // namespace

Error is_no_file(const FileName& name) {
    return Error(ErrorCode::io, "matches, but is a folder, a device or a broken link").with_file(name.text());
}

Result<Mount> Mounter::mount(const FileName& directory) {
    Result<Mount> opened = open(directory, notices_);
    if (!opened || opened->kind != Mount::Kind::archive) return opened;
    return choose_tops(*opened).and_then([&] { return opened; });
}

Result<FileInfo> Mounter::info(const FileName& directory) const {
    return platform::or_native(where_.file_system).info(working_directory_ / directory);
}

Result<Mount> Mounter::open(const FileName& directory, const NoticeSink& notices) const {
    for (const std::shared_ptr<Root>& given : where_.roots) {
        if (given && given->name() == directory) return Mount{directory, given, Mount::Kind::given};
    }
    FileSystem& disk = platform::or_native(where_.file_system);
    const FileName place = working_directory_ / directory;
    const auto root = std::make_shared<FolderRoot>(disk, place);
    Mount folder{.directory = directory, .root = root, .folder = root};
    const Result<FileInfo> found = disk.info(place);
    // Without the saved game or the game's own files, whatever was found in their place would be wrong.
    const bool is_optional = directory == where_.user || std::ranges::count(where_.addons, directory) != 0;
    if (!found && is_optional && platform::is_offline(found.error()))
        return Mount{.directory = directory, .root = root, .kind = Mount::Kind::offline, .tops = {}};
    if (!found) return found.error();
    if (found->kind == FileInfo::Kind::folder) return folder;

    const Result<bool> is_zip = found->kind == FileInfo::Kind::file ? is_archive(disk, place) : false;
    if (!is_zip) return is_zip.error();
    if (!*is_zip) {
        folder.kind = found->kind == FileInfo::Kind::missing ? Mount::Kind::missing : Mount::Kind::other_file;
        return folder;
    }
    Result<std::unique_ptr<RandomAccessFile>> file = disk.open_random_access(place);
    if (!file) return file.error();
    return open_archive(std::move(*file), directory, where_.limits, notices)
        .transform(
            [&](std::shared_ptr<Root> archive) { return Mount{directory, std::move(archive), Mount::Kind::archive}; });
}

// An archive's one folder may be wrapping, such as `axes-1.2`, or content, such as `defs`. The game's own names tell.
// Where they don't, names work both ways, as neither way can hide a file of the game.
Status Mounter::choose_tops(Mount& archive) {
    const std::optional<std::string> folder = sole_folder(*archive.root);
    if (!folder) return {};
    archive.tops = {*folder, ""};
    if (archive.directory == where_.game) return {};
    if (Status listed = list_game(); !listed) return listed;

    const auto is_of_game = [&](const std::string& name) {
        const std::string key = folded(name);
        return !is_document(key) && names_of_game_->contains(std::string(patched_name(key).value_or(key)));
    };
    if (folded(*folder) == sole_folder_of_game_) return {};
    if (is_of_game(*folder)) {
        archive.tops = {""};
    } else if (std::ranges::any_of(archive.root->list(*folder).value(), is_of_game)) {
        const bool has_documents = archive.root->list("").value().size() > 1;
        if (!has_documents) archive.tops = {*folder};
        if (!is_named_after(*folder, archive.directory)) {
            core::notify(notices_,
                         {NoticeCode::guessed,
                          "has only the folder " + core::quoted(*folder) + ", so what is in that was taken for its top",
                          archive.directory.text()});
        }
    }
    return {};
}

Status Mounter::list_game() {
    if (names_of_game_) return {};
    names_of_game_.emplace();
    if (where_.game.empty()) return {};
    Result<Mount> game = open(where_.game, {});
    if (!game) return game.error();
    if (game->kind == Mount::Kind::archive) {
        if (Status chosen = choose_tops(*game); !chosen) return chosen;
    }
    for (const std::string& top : game->tops) {
        const Result<std::vector<std::string>> names = game->root->list(top);
        if (!names && names.error().code() != ErrorCode::not_found) return names.error();
        if (!top.empty()) sole_folder_of_game_ = folded(top);
        for (const std::string& name : names.value_or({})) names_of_game_->insert(folded(name));
    }
    return {};
}

} // namespace content
} // namespace cairn
