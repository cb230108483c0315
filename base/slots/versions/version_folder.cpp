#include "slots/versions/version_folder.hpp"

#include "core/byte_stream.hpp"

#include <algorithm>

namespace cairn::detail::slots {
namespace {

/// A file up to this size is read once, into memory. A larger one is read to be checked, and then again.
constexpr std::uint64_t largest_in_memory = std::uint64_t{4} << 20;

Error damaged(const FileName& file, const std::string& how) {
    return Error(ErrorCode::damaged, "the slot is damaged: this file " + how).with_file(file.text());
}

} // namespace

VersionFolder::VersionFolder(const Store& store, const std::string& id, const Version& version)
    : places_{store.path(version)}, marks_(store) {
    for (const Area area : {Area::slots, Area::backups}) {
        const FileName place = store.path(area, id) / version.name.text;
        if (area >= version.area && place != places_.back()) places_.push_back(place);
    }
}

Result<Manifest> VersionFolder::read_manifest(FileSystem& disk, const Limits& limits) const {
    return open_unchecked(disk, manifest_name).and_then([&](const std::unique_ptr<ByteSource>& source) {
        return slots::read_manifest(*source, limits);
    });
}

Result<std::uint64_t> VersionFolder::check(FileSystem& disk, const ListedFile& file, Reread reread,
                                           const DamageMarks::Set& marks) const {
    const Result<FileInfo> info = with_file(disk, name_of(file), [&](const FileName& name) -> Result<FileInfo> {
        Result<FileInfo> found = disk.info(name);
        if (found && found->kind != FileInfo::Kind::file) return Error(ErrorCode::not_found, "is no file");
        return found;
    });
    if (!info) return info.error();
    if (info->size != file.size) {
        return damaged(path() / name_of(file),
                       "has " + std::to_string(info->size) + " bytes, not " + std::to_string(file.size));
    }
    if (reread == Reread::marked && !DamageMarks::covers(marks, file, info->stamp)) return info->stamp;
    if (const Status intact = read(disk, file, info->stamp, nullptr); !intact) return intact.error();
    return info->stamp;
}

Status VersionFolder::check_all(FileSystem& disk, std::vector<ListedFile>& files, Reread reread,
                                const Progress& progress) const {
    const Result<DamageMarks::Set> marks =
        reread == Reread::marked ? marks_.read_if_possible(disk) : DamageMarks::Set();
    if (!marks) return marks.error();
    double total = 1;
    for (const ListedFile& file : files) total += static_cast<double>(file.size);
    double done = 0;
    for (ListedFile& file : files) {
        const Result<std::uint64_t> stamp = check(disk, file, reread, *marks);
        if (!stamp) return stamp.error();
        if (reread == Reread::all) file.stamp = *stamp;
        done += static_cast<double>(file.size);
        if (progress) progress(std::min(done / total, 1.0));
    }
    if (progress) progress(1);
    return {};
}

Result<std::unique_ptr<ByteSource>> VersionFolder::open(FileSystem& disk, const ListedFile& file) const {
    const bool is_large = file.size > largest_in_memory;
    const Result<std::uint64_t> stamp = check(disk, file, is_large ? Reread::all : Reread::marked, {});
    if (!stamp) return stamp.error();
    if (is_large) return open_unchecked(disk, name_of(file));

    MemorySink copy;
    copy.bytes.reserve(static_cast<std::size_t>(file.size));
    if (const Status intact = read(disk, file, *stamp, &copy); !intact) return intact.error();
    return std::make_unique<MemorySource>(std::move(copy.bytes), (path() / name_of(file)).text());
}

Result<std::unique_ptr<ByteSource>> VersionFolder::open_unchecked(FileSystem& disk, const FileName& file) const {
    return with_file(disk, file, [&](const FileName& name) { return disk.open(name); });
}

Status VersionFolder::read(FileSystem& disk, const ListedFile& file, std::uint64_t stamp, ByteSink* copy) const {
    ListedFile found;
    ChecksumSink sink(found, copy);
    Status copied = open_unchecked(disk, name_of(file)).and_then([&](const std::unique_ptr<ByteSource>& source) {
        return core::copy_all(*source, sink);
    });
    if (!copied && copied.error().code() == ErrorCode::io)
        marks_.add(disk, DamageMarks::mark_for(file, stamp, DamageMarks::Fault::unreadable));
    if (!copied || (found.size == file.size && found.fnv1a == file.fnv1a)) return copied;
    marks_.add(disk, DamageMarks::mark_for(file, stamp, DamageMarks::Fault::differs));
    return damaged(path() / name_of(file), "differs from its checksum");
}

} // namespace cairn::detail::slots
