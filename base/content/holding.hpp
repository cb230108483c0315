#pragma once

#include "content/data_name.hpp"
#include "content/mount.hpp"

#include <map>

namespace cairn::content {

/// A file or a folder in one root.
struct Holding {
    /// The root's place on the search path, where 0 wins.
    std::size_t rank = 0;
    std::shared_ptr<const Mount> mount;
    /// As the root spells it.
    std::string stored_name;
    /// As it was when its folder was last listed.
    FileInfo info;

    [[nodiscard]] bool is_file() const { return info.kind == FileInfo::Kind::file; }
    [[nodiscard]] bool is_folder() const { return info.kind == FileInfo::Kind::folder; }
    [[nodiscard]] bool is_bundled() const { return mount->archive && mount->archive->is_bundled(stored_name); }
    [[nodiscard]] path::Match match() const { return mount->match(stored_name); }
    Result<std::unique_ptr<ByteSource>> open() const {
        return mount->root->open(stored_name).transform_error([&](const Error& error) { return mount->blame(error); });
    }
    /// For a name that the folder lists. What can't be looked up stays as a broken link does: it hides lower files,
    /// and can't be opened.
    Result<Holding> child(const std::string& name) const {
        std::string whole = name_in(stored_name, name);
        const Result<FileInfo> found = mount->root->info(whole);
        if (!found && found.error().code() == ErrorCode::out_of_memory) return found.error();
        return Holding{rank, mount, std::move(whole), found.value_or({})};
    }
    /// An archive and a slot change only as a whole.
    [[nodiscard]] bool can_change() const {
        return mount->kind != Mount::Kind::archive && mount->kind != Mount::Kind::slot;
    }
    [[nodiscard]] bool is_same_place(const Holding& other) const {
        return mount == other.mount && stored_name == other.stored_name;
    }
};

} // namespace cairn::content
