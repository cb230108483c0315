#include <cairn/file_system.hpp>
#include <cairn/folders.hpp>

#include "content/data_name.hpp"
#include "platform/folders.hpp"

#include <algorithm>

namespace cairn {

Result<FileName> executable_folder() {
    return platform::executable_file().transform([](const FileName& file) { return file.parent(); });
}

Result<StandardFolders> portable_folders() {
    return executable_folder().transform(
        [](const FileName& folder) { return StandardFolders{folder / "config", folder / "saves", folder / "data"}; });
}

Result<StandardFolders> standard_folders(std::string_view game) {
    const Result<platform::GameFolders> folders =
        content::check_folder_name(game).and_then(executable_folder).and_then([&](const FileName& beside) {
            return platform::game_folders(game, beside);
        });
    if (!folders) return folders.error();
    const auto installed = std::ranges::find_if(folders->data, [](const FileName& folder) {
        return native_file_system().info(folder).value_or({}).kind == FileInfo::Kind::folder;
    });
    return StandardFolders{folders->config, folders->saves,
                           installed != folders->data.end() ? *installed : folders->data.front()};
}

} // namespace cairn
