#include "platform/files.hpp"

#include "core/scope_exit.hpp"
#include "platform/system.hpp"

#include <algorithm>

namespace cairn {

FolderLock::~FolderLock() = default;
FileSystem::~FileSystem() = default;

Result<std::optional<FileName>> FileSystem::link_target(const FileName& /*name*/) { return std::nullopt; }
Result<std::unique_ptr<FolderLock>> FileSystem::try_lock(const FileName& /*folder*/) { return nullptr; }
Result<FileLock> FileSystem::try_lock_file(const FileName& /*file*/) { return FileLock(); }
Result<bool> FileSystem::is_read_only(const FileName& /*file*/) { return false; }
FileName FileSystem::absolute_name(const FileName& name) { return name; }

Result<std::unique_ptr<OutputFile>> FileSystem::open_device(const FileName& device) {
    return Error(ErrorCode::io, "this file system can't write to devices").with_file(device.text());
}

Status make_folders(const FileName& folder, FileSystem* file_system) {
    FileSystem& disk = platform::or_native(file_system);
    const Result<FileInfo> info = disk.info(folder);
    if (!info) return info.error();
    if (info->kind == FileInfo::Kind::folder) return {};
    if (info->kind != FileInfo::Kind::missing) {
        return Error(ErrorCode::already_exists, "wanted a folder, found a file").with_file(folder.text());
    }
    const FileName parent = folder.parent();
    if (parent != folder) {
        if (Status made = make_folders(parent, &disk); !made) return made;
    }
    return disk.make_folder(folder).and_then([&] { return disk.sync_folder(parent); });
}

namespace platform {
namespace {

using namespace std::chrono_literals;

template <class Attempt>
auto retry_while_busy(std::chrono::milliseconds patience, Attempt attempt) {
    std::chrono::milliseconds pause = 1ms;
    while (true) {
        auto result = attempt();
        if (result || result.error().code() != ErrorCode::busy || patience <= 0ms) return result;
        sleep_for(pause);
        patience -= pause;
        pause = std::min(pause * 2, 32ms);
    }
}

} // namespace

Status check_writable(FileSystem& disk, const FileName& file) {
    const Result<bool> is_read_only = disk.is_read_only(file);
    if (!is_read_only) return is_read_only.error();
    if (!*is_read_only) return {};
    return Error(ErrorCode::read_only, "is read-only, so it is left as it is; make it writable, or check it out")
        .with_file(file.text());
}

Error not_durable(const Error& error) {
    return Error(ErrorCode::not_durable, "saved, but may not be durable: " + error.cause()).with_file(error.file());
}

Status remove_tree(FileSystem& disk, const FileName& name) {
    const Result<std::optional<FileName>> link = disk.link_target(name);
    if (!link) return link.error();
    const Result<FileInfo> info = *link ? FileInfo{FileInfo::Kind::file} : disk.info(name);
    if (!info) return info.error();
    if (info->kind == FileInfo::Kind::missing) return {};
    const Result<std::vector<std::string>> children =
        info->kind == FileInfo::Kind::folder ? disk.list(name) : std::vector<std::string>();
    if (!children) return children.error();
    for (const std::string& child : *children) {
        if (Status removed = remove_tree(disk, name / child); !removed) return removed;
    }
    return disk.remove(name);
}

Result<FileName> follow_links(FileSystem& disk, const FileName& name) {
    constexpr int longest_chain = 40;
    FileName end = name;
    for (int link = 0; link < longest_chain; ++link) {
        const Result<std::optional<FileName>> target = disk.link_target(end);
        if (!target) return target.error();
        if (!*target) return end;
        end = end.parent() / **target;
    }
    return Error(ErrorCode::io, "its symbolic links form a loop").with_file(name.text());
}

Status rename_patiently(FileSystem& disk, const FileName& from, const FileName& to) {
    return retry_while_busy(500ms, [&] { return disk.rename(from, to); });
}

Result<std::unique_ptr<FolderLock>> lock_patiently(FileSystem& disk, const FileName& folder) {
    return retry_while_busy(30s, [&] { return disk.try_lock(folder); });
}

Status write_new_file(FileSystem& disk, const FileName& file, const FileName& like,
                      const std::function<Status(ByteSink&)>& write) {
    Result<std::unique_ptr<OutputFile>> created = disk.create(file, like);
    if (!created) return created.error();
    OutputFile& output = **created;
    core::ScopeExit discard([&] {
        created->reset();
        static_cast<void>(disk.remove(file));
    });
    Status written = write(output).and_then([&] { return output.sync(); }).and_then([&] { return output.close(); });
    if (written) discard.release();
    return written;
}

} // namespace platform
} // namespace cairn
