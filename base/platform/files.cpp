#include "platform/files.hpp"

#include "core/byte_stream.hpp"
#include "core/scope_exit.hpp"
#include "core/text.hpp"
#include "platform/system.hpp"

#include <algorithm>

namespace cairn {

FolderLock::~FolderLock() = default;
FileSystem::~FileSystem() = default;

bool OutputFile::start_sync() { return false; }

Result<std::optional<FileName>> FileSystem::link_target(const FileName& /*name*/) { return std::nullopt; }
Result<std::unique_ptr<FolderLock>> FileSystem::try_lock(const FileName& /*folder*/) { return nullptr; }
Result<FileLock> FileSystem::try_lock_file(const FileName& /*file*/) { return FileLock(); }
Result<std::unique_ptr<OutputFile>> FileSystem::create_from(const FileName& file, const FileName& /*source*/) {
    return create(file, {});
}

Result<bool> FileSystem::is_read_only(const FileName& /*file*/) { return false; }
FileName FileSystem::absolute_name(const FileName& name) { return name; }
FileSystem& FileSystem::deferring_flushes() { return *this; }

Result<std::unique_ptr<OutputFile>> FileSystem::open_device(const FileName& device) {
    return Error(ErrorCode::io, "this file system can't write to devices").with_file(device.text());
}

Status FileSystem::link_or_copy(const FileName& from, const FileName& to) {
    return platform::copy_file(*this, from, *this, to);
}

Status make_folders(const FileName& folder, FileSystem* file_system) {
    FileSystem& disk = platform::or_native(file_system);
    const Result<FileInfo> info = disk.info(folder);
    if (!info) return info.error();
    if (info->kind == FileInfo::Kind::folder) return {};
    if (info->kind != FileInfo::Kind::missing) {
        return Error(ErrorCode::already_exists, "wanted a folder, found a file").with_file(folder.text());
    }
    if (Status unbroken = platform::check_no_broken_link(disk, folder); !unbroken) return unbroken;
    const FileName parent = folder.parent();
    if (parent != folder) {
        if (Status made = make_folders(parent, &disk); !made) return made;
    }
    return disk.make_folder(folder).and_then([&] { return disk.sync_folder(parent); });
}

namespace platform {
namespace {

using namespace std::chrono_literals;

Status ignore_not_found(const Error& error) { return error.code() == ErrorCode::not_found ? Status() : error; }

/// The pauses don't grow, as that would put whoever has waited longest at a disadvantage.
template <class Attempt>
auto retry_while_busy(std::chrono::milliseconds patience, Attempt attempt) {
    constexpr std::chrono::milliseconds pause = 4ms;
    while (true) {
        auto result = attempt();
        if (result || result.error().code() != ErrorCode::busy || patience <= 0ms) return result;
        sleep_for(pause);
        patience -= pause;
    }
}

} // namespace

Error read_only(const FileName& file) {
    return Error(ErrorCode::read_only, "is read-only, so it is left as it is; make it writable, or check it out")
        .with_file(file.text());
}

Status check_writable(FileSystem& disk, const FileName& file) {
    const Result<bool> is_read_only = disk.is_read_only(file);
    if (!is_read_only) return is_read_only.error();
    return *is_read_only ? read_only(file) : Status();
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
        info->kind == FileInfo::Kind::folder ? list_if_there(disk, name) : std::vector<std::string>();
    if (!children) return children.error();

    Status first_failure;
    for (const std::string& child : *children) {
        const Status status = remove_tree(disk, name / child);
        if (first_failure) first_failure = status;
    }
    if (!first_failure) return first_failure;
    return disk.remove(name).or_else(ignore_not_found);
}

Result<std::vector<std::string>> list_if_there(FileSystem& disk, const FileName& folder) {
    Result<std::vector<std::string>> names = disk.list(folder);
    if (!names && names.error().code() == ErrorCode::not_found) return std::vector<std::string>();
    if (names) std::ranges::sort(*names);
    return names;
}

Status sync_if_there(FileSystem& disk, const FileName& folder) {
    return disk.sync_folder(folder).or_else(ignore_not_found);
}

Status check_no_broken_link(FileSystem& disk, const FileName& folder) {
    const Result<FileInfo> info = disk.info(folder);
    if (!info) return info.error();
    if (info->kind != FileInfo::Kind::missing) return {};
    if (const std::optional<FileName> target = disk.link_target(folder).value_or(std::nullopt)) {
        return Error(ErrorCode::io, "is a link to " + core::quoted(target->text()) +
                                        ", which is missing; connect its disk, or remove the link")
            .with_file(folder.text());
    }
    if (folder.parent() != folder) return check_no_broken_link(disk, folder.parent());
    // A game's own file system need not know of any root.
    const bool is_drive = root_length(folder.text()) > 1 && &disk == &native_file_system();
    return is_drive ? offline("is missing").with_file(folder.text()) : Status();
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

Status rename_patiently(FileSystem& disk, const FileName& from, const FileName& to,
                        std::chrono::milliseconds patience) {
    return retry_while_busy(patience, [&] { return disk.rename(from, to); });
}

// A turnstile: whoever waits holds the lock of a second file, and nobody may try the folder's lock without that one.
Result<std::unique_ptr<FolderLock>> lock_patiently(FileSystem& disk, const FileName& folder) {
    const FileName turnstile = folder / ".cairn-waiting";
    if (disk.info(turnstile).value_or({}).kind == FileInfo::Kind::missing) {
        Result<std::unique_ptr<FolderLock>> lock = disk.try_lock(folder);
        if (lock || lock.error().code() != ErrorCode::busy) return lock;
    }
    // Where the turnstile can't be had, as on a full disk, the lock is still worth trying.
    const Result<FileLock> turn = retry_while_busy(30s, [&] { return disk.try_lock_file(turnstile); });
    const bool has_waited_enough = !turn && turn.error().code() == ErrorCode::busy;
    return retry_while_busy(has_waited_enough ? 0s : 30s, [&] { return disk.try_lock(folder); });
}

Status make_empty_file(FileSystem& disk, const FileName& file) {
    return write_new_file(disk, file, {}, [](ByteSink& /*sink*/) { return Status(); });
}

Status copy_file(FileSystem& from_disk, const FileName& from, FileSystem& to_disk, const FileName& to) {
    return from_disk.open(from).and_then([&](const std::unique_ptr<ByteSource>& source) {
        return write_new_file(to_disk, to, {}, [&](ByteSink& sink) { return core::copy_all(*source, sink); });
    });
}

Status write_new_file(FileSystem& disk, const FileName& file, const FileName& like,
                      const std::function<Status(ByteSink&)>& write, const FileName& source) {
    Result<std::unique_ptr<OutputFile>> created =
        source.empty() ? disk.create(file, like) : disk.create_from(file, source);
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
