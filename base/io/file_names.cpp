#include "io/file_names.hpp"

#include "platform/files.hpp"

namespace cairn::io {
namespace {

bool is_top_folder(const FileName& name) { return name.parent() == name; }

FileName without_dots(const FileName& name) {
    if (is_top_folder(name)) return name;
    const FileName above = without_dots(name.parent());
    const std::string leaf = name.leaf();
    if (leaf == "..") return above.parent();
    return leaf.empty() || leaf == "." ? above : above / leaf;
}

Status add_files_below(FileSystem& disk, const FileName& folder, std::vector<FileName>& files) {
    const Result<std::vector<std::string>> names = platform::list_if_there(disk, folder);
    if (!names) return names.error();
    for (const std::string& name : *names) {
        if (name.starts_with('.')) continue;
        const FileName whole = folder / name;
        const FileInfo::Kind kind = disk.info(whole).value_or({}).kind;
        if (kind == FileInfo::Kind::file) files.push_back(whole);
        if (kind != FileInfo::Kind::folder || disk.link_target(whole).value_or(std::nullopt)) continue;
        if (Status added = add_files_below(disk, whole, files); !added) return added;
    }
    return {};
}

} // namespace

Result<std::vector<FileName>> files_below(const FileName& folder, FileSystem* file_system) {
    std::vector<FileName> files;
    return add_files_below(platform::or_native(file_system), folder, files).transform([&] { return std::move(files); });
}

FileName normal_name(const FileName& name, FileSystem* file_system) {
    return without_dots(platform::or_native(file_system).absolute_name(name));
}

std::string name_below(const FileName& folder, FileName file) {
    std::string relative;
    for (; file != folder; file = file.parent()) {
        if (is_top_folder(file)) return {};
        relative.insert(0, '/' + file.leaf());
    }
    return relative;
}

} // namespace cairn::io
