#include "platform/files.hpp"
#include "platform/folders.hpp"
#include "platform/posix/flavour.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <unistd.h>

namespace cairn::platform {
namespace {

/// The XDG specification has relative values ignored.
Result<FileName> xdg_folder(const char* variable, const char* below_home) {
    const char* value = std::getenv(variable);
    if (value != nullptr && value[0] == '/') return FileName(value);
    return home_folder().transform([&](const FileName& home) { return home / below_home; });
}

Result<FileName> config_home() { return xdg_folder("XDG_CONFIG_HOME", ".config"); }
Result<FileName> data_home() { return xdg_folder("XDG_DATA_HOME", ".local/share"); }

bool is_at_or_below(const FileName& name, const FileName& folder) {
    const auto with_slash = [](const FileName& plain) {
        return (std::filesystem::path(plain.text()) / "").lexically_normal().string();
    };
    return with_slash(name).starts_with(with_slash(folder));
}

} // namespace

/// The specification asks for mode 0700 where a file is to be written, which takes in a missing `~/.local`.
bool is_private_folder(const FileName& folder) {
    return std::ranges::any_of(std::array{config_home(), data_home()}, [&](const Result<FileName>& home) {
        return home && (is_at_or_below(folder, *home) || is_at_or_below(*home, folder));
    });
}

int sync_to_medium(int descriptor) { return fsync(descriptor); }

timespec modified_time(const struct stat& status) { return status.st_mtim; }

Result<FileName> executable_file() {
#ifdef __ANDROID__
    // An app runs inside the system's own program, in /system/bin.
    return Error(ErrorCode::not_found, "an Android app has no executable; name the game's folders yourself");
#else
    const FileName link = "/proc/self/exe";
    const Result<std::optional<FileName>> target = native_file_system().link_target(link);
    if (!target) return target.error();
    if (!*target) return Error(ErrorCode::not_found, "is needed to find the executable").with_file(link.text());
    return **target;
#endif
}

Result<GameFolders> game_folders(const FileName& game, const FileName& executable_folder) {
    const Result<FileName> config = config_home();
    if (!config) return config.error();
    const Result<FileName> data = data_home();
    if (!data) return data.error();

    GameFolders folders{*config / game, *data / game / "saves", {executable_folder / "data"}};
    folders.data.push_back(executable_folder.parent() / "share" / game);
    const char* variable = std::getenv("XDG_DATA_DIRS");
    std::string_view shared = variable != nullptr && variable[0] != '\0' ? variable : "/usr/local/share:/usr/share";
    while (!shared.empty()) {
        const std::string_view folder = shared.substr(0, shared.find(':'));
        if (folder.starts_with('/')) folders.data.push_back(FileName(folder) / game);
        shared.remove_prefix(std::min(shared.size(), folder.size() + 1));
    }
    return folders;
}

} // namespace cairn::platform
