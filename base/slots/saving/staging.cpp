#include "slots/saving/steps.hpp"

#include "backend/binary/gzip.hpp"
#include "core/error.hpp"
#include "io/write.hpp"
#include "platform/files.hpp"
#include "slots/loading/loaded_version.hpp"
#include "slots/versions/memory.hpp"
#include "slots/versions/rules.hpp"

#include <algorithm>
#include <set>

namespace cairn::detail::slots {
namespace {

/// A sync for each file in turn would take several times as long as the writing. macOS allows only 256 open files.
constexpr std::size_t most_unsynced_files = 48;
/// For progress: carrying a file on takes about as long as writing this many bytes.
constexpr double work_of_carrying = 4096;

double work_of(const AddedFile& file) {
    return static_cast<double>(file.block ? file.block->view().bytes().size() : file.bytes.size());
}

/// The slot's options fill in what the file's leave open.
SaveOptions options_for(const AddedFile& file, const SlotOptions& slot) {
    SaveOptions options = file.options;
    options.notes = file.notes.get();
    options.threads = slot.threads;
    options.limits = slot.limits;
    if (options.level == SaveOptions().level) options.level = slot.level;
    return options;
}

class ReportingSink final : public ByteSink {
public:
    ReportingSink(ByteSink& next, std::function<void(std::size_t)> on_write)
        : next_(next), on_write_(std::move(on_write)) {}

    Status write(Bytes bytes) override {
        on_write_(bytes.size());
        return next_.write(bytes);
    }

private:
    ByteSink& next_;
    std::function<void(std::size_t)> on_write_;
};

class Stager {
public:
    Stager(const Store& store, const FileName& folder, const std::string& id, const Progress& progress)
        : store_(store), disk_(store.disk), folder_(folder), files_(folder / files_folder),
          shown_(store.path(Area::slots, id)), progress_(progress) {}

    Result<Manifest> run(const SlotMetadata& metadata, const SlotChanges& changes) {
        manifest_.metadata = metadata;
        manifest_.is_time_monotonic = true;
        const std::vector<const ListedFile*> carried = carried_files(changes);
        total_ += work_of_carrying * static_cast<double>(carried.size());
        for (const AddedFile& file : changes.files) total_ += work_of(file);

        const auto blame_slot = [&](const Error& error) { return error.with_file(shown_.text()); };
        if (const Status made = make_folder(files_); !made) return blame_slot(made.error());
        if (!carried.empty()) {
            if (const Status linked = carry_all(*changes.base, carried); !linked) return linked.error();
        }
        for (const AddedFile& file : changes.files) {
            if (file.is_removed) continue;
            if (const Status written = write(file); !written) return written.error();
        }
        if (const Status synced = sync_files(); !synced) return synced.error();
        if (const Status sealed = seal(); !sealed) return blame_slot(sealed.error());
        return std::move(manifest_);
    }

private:
    struct Unsynced {
        std::unique_ptr<OutputFile> output;
        std::size_t index;
    };

    static std::vector<const ListedFile*> carried_files(const SlotChanges& changes) {
        std::vector<const ListedFile*> carried;
        if (!changes.base) return carried;
        for (const ListedFile& file : changes.base->version->files()) {
            if (!changes.positions.contains(core::lower(file.name))) carried.push_back(&file);
        }
        return carried;
    }

    [[nodiscard]] Error blame(const std::string& name, const Error& error) const {
        return error.with_file((shown_ / name).text());
    }

    void advance_to(double done) {
        done_ = done;
        if (progress_) progress_(done_ / total_);
    }

    /// It never makes the staging folder itself anew, so a save whose folder was taken away fails.
    Status make_folder(const FileName& folder) {
        if (folder == folder_ || folders_.contains(folder.text())) return {};
        return make_folder(folder.parent()).and_then([&] { return disk_.make_folder(folder); }).transform([&] {
            folders_.insert(folder.text());
        });
    }

    Status carry_all(const SlotBase& base, const std::vector<const ListedFile*>& files) {
        const LoadedVersion& version = *base.version;
        const Result<DamageMarks::Set> marks = version.folder().marks().read(*base.disk);
        if (!marks) return marks.error();
        for (const ListedFile* file : files) {
            const Result<std::uint64_t> stamp = carry(base, *file, *marks);
            if (!stamp && is_damage(stamp.error()))
                return stamp.error().with_cause(stamp.error().cause() +
                                                "; replace or remove it in the contents to save them");
            if (!stamp) return version.explained(stamp.error());
            manifest_.files.push_back(*file);
            manifest_.files.back().stamp = *stamp;
            advance_to(done_ + work_of_carrying);
        }
        return {};
    }

    /// Gives the new file's stamp. As with `VersionFolder`, `not_found` means that the base has vanished.
    Result<std::uint64_t> carry(const SlotBase& base, const ListedFile& file, const DamageMarks::Set& marks) {
        const Result<FileInfo> carried = link_or_copy(base, file);
        // A hard link has the stamp of its file.
        const bool is_link_to_good_file = carried && base.disk == &disk_ && file.stamp != 0 &&
                                          *carried == FileInfo{FileInfo::Kind::file, file.size, file.stamp} &&
                                          !DamageMarks::covers(marks, file, file.stamp);
        if (is_link_to_good_file) return file.stamp;

        // A copy would pass on damage that the stamp doesn't show, while the backups with good copies are pruned.
        Result<std::uint64_t> checked = base.version->folder().check(*base.disk, file, Reread::all, {});
        if (!checked) return checked;
        const std::string passed = DamageMarks::mark_for(file, *checked, DamageMarks::Fault::unreadable);
        if (marks.contains(passed)) base.version->folder().marks().remove(*base.disk, passed);
        if (carried) return carried->stamp;
        // The base is good, so whatever was missing belongs to this save.
        const bool is_missing = carried.error().code() == ErrorCode::not_found || is_damage(carried.error());
        return blame(file.name,
                     is_missing ? Error(ErrorCode::io, "can't be made, as its folder is gone") : carried.error());
    }

    Result<FileInfo> link_or_copy(const SlotBase& base, const ListedFile& file) {
        const FileName to = files_ / file.name;
        const auto link = [&](const FileName& source) {
            if (base.disk == &disk_) return disk_.link_or_copy(source, to);
            return platform::copy_file(*base.disk, source, disk_, to);
        };
        return make_folder(to.parent())
            .and_then([&] { return base.version->folder().with_file(*base.disk, VersionFolder::name_of(file), link); })
            .and_then([&] { return disk_.info(to); });
    }

    Status write(const AddedFile& file) {
        const FileName name = files_ / file.name;
        Result<std::unique_ptr<OutputFile>> output =
            make_folder(name.parent()).and_then([&] { return disk_.create(name, {}); });
        if (!output) return blame(file.name, output.error());
        manifest_.files.push_back({file.name});
        ChecksumSink sink(manifest_.files.back(), output->get());
        if (const Status written = write_content(file, sink); !written) return blame(file.name, written.error());

        const bool is_syncing = (*output)->start_sync();
        unsynced_.push_back({std::move(*output), manifest_.files.size() - 1});
        const bool can_wait = is_syncing && unsynced_.size() < most_unsynced_files;
        return can_wait ? Status() : sync_files();
    }

    Status write_content(const AddedFile& file, ByteSink& output) {
        SaveOptions options = options_for(file, store_.options);
        const bool is_compressed = file.block && options.form == Form::binary;
        const double end = done_ + work_of(file);
        ReportingSink sink(output, [&](std::size_t bytes) {
            // A compressed file is written a gzip member at a time.
            const auto work = static_cast<double>(is_compressed ? backend::member_content : bytes);
            advance_to(std::min(end, done_ + work));
        });
        if (!file.block) return sink.write(file.bytes);

        options.notices = core::naming_file(store_.options.notices, (shown_ / file.name).text());
        if (file.is_from_structs) options.notices = io::notices_for_structs(options.notices);
        return cairn::save(sink, *file.block, options);
    }

    Status sync_files() {
        for (const Unsynced& unsynced : std::exchange(unsynced_, {})) {
            ListedFile& file = manifest_.files[unsynced.index];
            const Result<FileInfo> info =
                unsynced.output->sync().and_then([&] { return unsynced.output->close(); }).and_then([&] {
                    return disk_.info(files_ / file.name);
                });
            if (!info) return blame(file.name, info.error());
            file.stamp = info->stamp;
        }
        return {};
    }

    Status seal() {
        Status status = platform::write_new_file(disk_, folder_ / manifest_name, {}, [&](ByteSink& sink) {
            return write_manifest(manifest_, sink, store_.options);
        });
        for (const std::string& folder : folders_) status = status.and_then([&] { return disk_.sync_folder(folder); });
        return status.and_then([&] { return disk_.sync_folder(folder_); });
    }

    const Store& store_;
    FileSystem& disk_;
    const FileName& folder_;
    FileName files_;
    FileName shown_;
    const Progress& progress_;
    Manifest manifest_;
    std::set<std::string> folders_;
    std::vector<Unsynced> unsynced_;
    double total_ = 1;
    double done_ = 0;
};

} // namespace

Result<Manifest> stage(const Store& store, const FileName& folder, const std::string& id, const SlotMetadata& metadata,
                       const SlotChanges& changes, const Progress& progress) {
    return Stager(store, folder, id, progress).run(metadata, changes);
}

} // namespace cairn::detail::slots
