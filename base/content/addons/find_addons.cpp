#include "content/addons/addon_manifest.hpp"
#include "content/archive.hpp"
#include "core/text.hpp"
#include "platform/files.hpp"

namespace cairn {
namespace {

/// A read-me beside the add-ons is none. An archive that Cairn can't read is one, so that the player hears of it.
bool is_meant_as_addon(FileSystem& disk, const FileName& name) {
    const std::string leaf = core::lower(name.leaf());
    if (leaf.starts_with('.') || content::is_litter(name.leaf())) return false;
    if (disk.info(name).value_or({}).kind != FileInfo::Kind::file) return true;
    constexpr std::array other_archives{".7z", ".rar", ".tar", ".tar.gz", ".tgz", ".tar.xz"};
    return std::ranges::any_of(other_archives, [&](std::string_view ending) { return leaf.ends_with(ending); }) ||
           content::is_archive(disk, name).value_or(true);
}

} // namespace

Addon read_addon(const FileName& directory, const AddonOptions& options) {
    const path::Directories where{.addons = {directory}, .file_system = options.file_system, .limits = options.limits};
    const Result<content::Mount> mount = content::Mounter(where).mount(directory);
    const Status usable = mount.and_then(content::check_exists);
    return usable ? content::addon_in(*mount) : content::bare_addon(directory, usable);
}

Result<std::vector<Addon>> find_addons(const FileName& folder, const AddonOptions& options) {
    FileSystem& disk = platform::or_native(options.file_system);
    return platform::list_if_there(disk, folder).transform([&](const std::vector<std::string>& names) {
        std::vector<Addon> addons;
        for (const std::string& name : names) {
            if (is_meant_as_addon(disk, folder / name)) addons.push_back(read_addon(folder / name, options));
        }
        return addons;
    });
}

} // namespace cairn
