#include "slots/versions/version_folder.hpp"

#include "platform/files.hpp"
#include "platform/temporary.hpp"
#include "slots/versions/rules.hpp"

#include <algorithm>

namespace cairn::detail::slots {
namespace {

/// A file up to this size is read once, into memory. A larger one is read to be checked, and then again.
constexpr std::uint64_t largest_in_memory = std::uint64_t{4} << 20;

Error damaged(const FileName& file, const std::string& how) {
    return Error(ErrorCode::damaged, "the slot is damaged: this file " + how).with_file(file.text());
}

/// Whatever lies deeper than a salvage goes counts as a file.
Result<bool> is_or_holds_file(FileSystem& disk, const FileName& name, int depth) {
    if (is_system_file(name.leaf())) return false;
    const Result<FileInfo> info = disk.info(name);
    if (!info) return info.error();
    if (info->kind != FileInfo::Kind::folder || depth > deepest_folder) return info->kind != FileInfo::Kind::missing;
    const Result<std::vector<std::string>> children = platform::list_if_there(disk, name);
    if (!children) return children.error();
    for (const std::string& child : *children) {
        Result<bool> found = is_or_holds_file(disk, name / child, depth + 1);
        if (!found || *found) return found;
    }
    return false;
}

} // namespace

Result<bool> holds_files(FileSystem& disk, const FileName& version) {
    return is_or_holds_file(disk, version / manifest_name, 0).and_then([&](bool has_manifest) {
        return has_manifest ? Result<bool>(true) : is_or_holds_file(disk, version / files_folder, 0);
    });
}

VersionFolder::VersionFolder(const Store& store, const std::string& id, const Version& version)
    : places_{store.path(version)}, marks_(store), spares_(store.spares()) {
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

bool VersionFolder::has_good_spare(FileSystem& disk, const ListedFile& file) const {
    const Result<bool> is_good = disk.open(spare_of(file)).and_then([&](const std::unique_ptr<ByteSource>& source) {
        return has_content_of(file, *source, nullptr);
    });
    if (is_good && !*is_good) static_cast<void>(disk.remove(spare_of(file)));
    return is_good.value_or(false);
}

Result<Checked> VersionFolder::mend(FileSystem& disk, const ListedFile& file, const Error& fault) const {
    if (!is_damage(fault) && fault.code() != ErrorCode::io) return fault;
    const FileName version = path();
    const FileName target = version / name_of(file);
    if (disk.info(target).value_or({}).kind != FileInfo::Kind::file || !has_good_spare(disk, file)) return fault;

    // A copy, since a link would let the next fault take the spare too. Any writer clears away what a crash leaves.
    const FileName temporary = version.parent().parent() / platform::temporary_name();
    const Result<FileInfo> mended = platform::copy_file(disk, spare_of(file), disk, temporary)
                                        .and_then([&] { return disk.rename(temporary, target); })
                                        .and_then([&] { return disk.sync_folder(target.parent()); })
                                        .and_then([&] { return disk.info(target); });
    if (mended) return Checked{Checked::Copy::mended, mended->stamp};
    static_cast<void>(disk.remove(temporary));
    return Checked{Checked::Copy::spare};
}

Result<Checked> VersionFolder::check(FileSystem& disk, const ListedFile& file, Reread reread,
                                     const DamageMarks::Set& marks) const {
    const Result<std::uint64_t> stamp = check_own(disk, file, reread, marks);
    return stamp ? Checked{Checked::Copy::own, *stamp} : mend(disk, file, stamp.error());
}

Result<std::uint64_t> VersionFolder::check_own(FileSystem& disk, const ListedFile& file, Reread reread,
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

Result<std::vector<FileName>> VersionFolder::check_all(FileSystem& disk, std::vector<ListedFile>& files, Reread reread,
                                                       const Progress& progress) const {
    const Result<DamageMarks::Set> marks =
        reread == Reread::marked ? marks_.read_if_possible(disk) : DamageMarks::Set();
    if (!marks) return marks.error();
    double total = 1;
    for (const ListedFile& file : files) total += static_cast<double>(file.size);
    double done = 0;
    std::vector<FileName> mended;
    for (ListedFile& file : files) {
        const Result<Checked> checked = check(disk, file, reread, *marks);
        if (!checked) return checked.error();
        if (checked->copy != Checked::Copy::own) mended.push_back(path() / name_of(file));
        if (reread == Reread::all) file.stamp = checked->stamp;
        done += static_cast<double>(file.size);
        if (progress) progress(std::min(done / total, 1.0));
    }
    if (progress) progress(1);
    return mended;
}

Result<std::unique_ptr<ByteSource>> VersionFolder::open(FileSystem& disk, const ListedFile& file) const {
    Result<std::unique_ptr<ByteSource>> source = open_own(disk, file);
    if (source) return source;
    return mend(disk, file, source.error()).and_then([&](const Checked& checked) {
        return checked.copy == Checked::Copy::spare ? disk.open(spare_of(file)) : open_own(disk, file);
    });
}

Result<std::unique_ptr<ByteSource>> VersionFolder::open_own(FileSystem& disk, const ListedFile& file) const {
    const bool is_large = file.size > largest_in_memory;
    const Result<std::uint64_t> stamp = check_own(disk, file, is_large ? Reread::all : Reread::marked, {});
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
    const Result<bool> is_intact =
        open_unchecked(disk, name_of(file)).and_then([&](const std::unique_ptr<ByteSource>& source) {
            return has_content_of(file, *source, copy);
        });
    if (!is_intact && is_intact.error().code() == ErrorCode::io)
        marks_.add(disk, DamageMarks::mark_for(file, stamp, DamageMarks::Fault::unreadable));
    if (!is_intact) return is_intact.error();
    if (*is_intact) return {};
    marks_.add(disk, DamageMarks::mark_for(file, stamp, DamageMarks::Fault::differs));
    return damaged(path() / name_of(file), "differs from its checksum");
}

} // namespace cairn::detail::slots
