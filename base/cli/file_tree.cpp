#include "cli/file_tree.hpp"

#include <cairn/file_system.hpp>

#include "cli/streams.hpp"

#include <algorithm>

namespace cairn::cli {

FileTree::FileTree(FileName root, DotNames dot_names) : root_(std::move(root)), dot_names_(dot_names) {
    add_folder({});
}

void FileTree::add_folder(const FileName& folder) {
    Result<std::vector<std::string>> names = native_file_system().list(root_ / folder);
    if (!names) {
        fail(names.error());
        return;
    }
    std::ranges::sort(*names);
    for (const std::string& name : *names) {
        if (dot_names_ == DotNames::take || !name.starts_with('.')) add(folder / name);
    }
}

void FileTree::add(const FileName& name) {
    const FileName whole = root_ / name;
    const Result<FileInfo> info = native_file_system().info(whole);
    if (!info) {
        fail(info.error());
    } else if (info->kind == FileInfo::Kind::device) {
        fail(Error(ErrorCode::io, "wanted a file, found a device or a pipe").with_file(whole.text()));
    } else if (info->kind != FileInfo::Kind::folder) {
        files.push_back(name);
    } else if (native_file_system().link_target(whole).value_or(std::nullopt)) {
        fail(Error(ErrorCode::io, "is a link to a folder, which is not followed").with_file(whole.text()));
    } else {
        add_folder(name);
    }
}

void FileTree::fail(const Error& error) {
    say(error.message());
    ++failures;
}

} // namespace cairn::cli
