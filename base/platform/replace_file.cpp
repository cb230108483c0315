#include "core/scope_exit.hpp"
#include "platform/files.hpp"
#include "platform/temporary.hpp"

namespace cairn {
namespace {

using Write = std::function<Status(ByteSink&)>;

Status write_to_device(FileSystem& disk, const FileName& device, const Write& write) {
    const Result<std::unique_ptr<OutputFile>> output = disk.open_device(device);
    if (!output) return output.error();
    return write(**output).and_then([&] { return (*output)->close(); });
}

Status write_and_swap_in(FileSystem& disk, const FileName& name, const Write& write, const FileName& source) {
    // Another thread may change the working directory while this one writes.
    const FileName target = disk.absolute_name(name);
    const FileName folder = target.parent();
    const platform::TemporaryFile reserved = platform::reserve_temporary(disk, folder);
    const FileName& temporary = reserved.name;
    if (const Status written = platform::write_new_file(disk, temporary, target, write, source); !written) {
        const Error& error = written.error();
        if (error.code() != ErrorCode::not_found || error.file() != temporary.text()) return error;
        return error.with_cause("can't be written, as the folder " + name.parent().text() + " doesn't exist");
    }
    core::ScopeExit discard([&] { static_cast<void>(disk.remove(temporary)); });
    if (Status renamed = platform::rename_patiently(disk, temporary, target); !renamed) return renamed;
    discard.release();

    return disk.sync_folder(folder).transform_error(platform::not_durable);
}

Status replace(FileSystem& disk, const FileName& file, const Write& write, const FileName& source) {
    if (file.empty()) return Error(ErrorCode::invalid, "wanted a file name, found empty text");
    const Result<FileInfo> info = disk.info(file);
    if (!info) return info.error();
    if (info->kind == FileInfo::Kind::folder) return Error(ErrorCode::io, "wanted a file, found a folder");
    if (info->kind == FileInfo::Kind::device) return write_to_device(disk, file, write);
    if (info->kind == FileInfo::Kind::file) {
        if (Status writable = platform::check_writable(disk, file); !writable) return writable;
    }
    return platform::follow_links(disk, file).and_then([&](const FileName& target) {
        return write_and_swap_in(disk, target, write, info->kind == FileInfo::Kind::missing ? source : FileName());
    });
}

} // namespace

Status replace_file(const FileName& file, const Write& write, FileSystem* file_system, const FileName& source) {
    return replace(platform::or_native(file_system), file, write, source).transform_error([&](const Error& error) {
        return error.with_file(file.text());
    });
}

} // namespace cairn
