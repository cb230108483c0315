#include "slots/saving/steps.hpp"

#include "backend/binary/gzip.hpp"
#include "core/error.hpp"
#include "io/write.hpp"
#include "platform/files.hpp"
#include "slots/loading/loaded_version.hpp"
#include "slots/saving/file_batch.hpp"
#include "slots/saving/spares.hpp"
#include "slots/versions/rules.hpp"

#include <algorithm>
#include <set>

namespace cairn::detail::slots {
namespace {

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

class ObservedSink final : public ByteSink {
public:
    ObservedSink(ByteSink& next, std::function<void(Bytes)> on_write) : next_(next), on_write_(std::move(on_write)) {}

    Status write(Bytes bytes) override {
        on_write_(bytes);
        return next_.write(bytes);
    }

private:
    ByteSink& next_;
    std::function<void(Bytes)> on_write_;
};

std::vector<const ListedFile*> carried_files(const Chain::Step& step) {
    std::vector<const ListedFile*> carried;
    if (!step.base) return carried;
    std::set<const ListedFile*> replaced;
    for (const std::shared_ptr<const AddedFile>& file : step.changes.files)
        replaced.insert(step.base->lookup(file->name));
    for (const ListedFile& file : step.base->files()) {
        if (!replaced.contains(&file)) carried.push_back(&file);
    }
    return carried;
}

Error with_remedy(const Error& error) {
    if (!is_damage(error)) return error;
    return error.with_cause(error.cause() + "; replace or remove it in the contents to save them");
}

class Stager {
public:
    Stager(const Store& store, const FileName& folder, const std::string& id, const Chain::Step& step,
           Manifest& manifest, const Progress& progress)
        : store_(store), disk_(store.disk), deferring_(store.disk.deferring_flushes()), folder_(folder),
          files_(folder / files_folder), shown_(store.path(Area::slots, id)), step_(step), manifest_(manifest),
          progress_(progress), batch_(store.disk) {}

    Status run() {
        const std::vector<const ListedFile*> carried = carried_files(step_);
        total_ += work_of_carrying * static_cast<double>(carried.size());
        for (const std::shared_ptr<const AddedFile>& file : step_.changes.files) total_ += work_of(*file);

        const auto blame_slot = [&](const Error& error) { return error.with_file(shown_.text()); };
        return make_folder(files_)
            .transform_error(blame_slot)
            .and_then([&] { return carry_all(carried); })
            .and_then([&] { return write_all(); })
            .and_then([&] { return seal().transform_error(blame_slot); })
            .and_then([&] { return needs_spares_ ? add_spares() : Status(); });
    }

private:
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

    Status carry_all(const std::vector<const ListedFile*>& files) {
        needs_spares_ = step_.base && files.empty();
        if (files.empty()) return {};
        const Result<DamageMarks::Set> marks = step_.base->folder().marks().read(step_.base->disk());
        if (!marks) return marks.error();
        const bool is_base_gone = step_.base->is_gone();
        for (const ListedFile* file : files) {
            const ListedFile* older = is_base_gone ? step_.origin->lookup(file->name) : nullptr;
            const bool is_in_origin =
                older != nullptr && older->name == file->name && spare_name(*older) == spare_name(*file);
            const Result<std::uint64_t> stamp =
                is_in_origin ? carry(*step_.origin, *older, *marks) : carry(*step_.base, *file, *marks);
            if (!stamp) return with_remedy(stamp.error());
            manifest_.files.push_back(*file);
            manifest_.files.back().stamp = *stamp;
            advance_to(done_ + work_of_carrying);
        }
        return {};
    }

    /// Gives the new file's stamp.
    Result<std::uint64_t> carry(const LoadedVersion& base, const ListedFile& file, const DamageMarks::Set& marks) {
        const Result<FileInfo> carried = link_or_copy(base, file);
        // A hard link has the stamp of its file.
        const auto is_link_to = [&](std::uint64_t stamp) {
            return carried && &base.disk() == &disk_ && *carried == FileInfo{FileInfo::Kind::file, file.size, stamp};
        };
        if (file.stamp != 0 && is_link_to(file.stamp) && !DamageMarks::covers(marks, file, file.stamp)) {
            needs_spares_ = true;
            return file.stamp;
        }

        // A copy would pass on damage that the stamp doesn't show, while the backups with good copies are pruned.
        const Result<Checked> checked = base.check(base.disk(), file, Reread::all);
        if (!checked) return checked.error();
        if (checked->copy != Checked::Copy::own) return copy_spare(base, file);
        if (is_link_to(checked->stamp)) needs_spares_ = true;
        const std::string passed = DamageMarks::mark_for(file, checked->stamp, DamageMarks::Fault::unreadable);
        if (marks.contains(passed)) base.folder().marks().remove(base.disk(), passed);
        if (carried) return carried->stamp;

        // The base is good, so whatever was missing belongs to this save.
        const bool is_missing = carried.error().code() == ErrorCode::not_found || is_damage(carried.error());
        return blame(file.name,
                     is_missing ? Error(ErrorCode::io, "can't be made, as its folder is gone") : carried.error());
    }

    Result<FileInfo> link_or_copy(const LoadedVersion& base, const ListedFile& file) {
        const FileName to = files_ / file.name;
        const auto link = [&](const FileName& source) {
            if (&base.disk() == &disk_) return deferring_.link_or_copy(source, to);
            return platform::copy_file(base.disk(), source, deferring_, to);
        };
        return make_folder(to.parent())
            .and_then([&] { return base.folder().with_file(base.disk(), VersionFolder::name_of(file), link); })
            .and_then([&] { return disk_.info(to); });
    }

    /// Takes the place of a link to the bad file, and gives its stamp.
    Result<std::uint64_t> copy_spare(const LoadedVersion& base, const ListedFile& file) {
        const FileName to = files_ / file.name;
        return platform::remove_tree(disk_, to)
            .and_then([&] { return platform::copy_file(base.disk(), base.folder().spare_of(file), deferring_, to); })
            .and_then([&] { return disk_.info(to); })
            .transform([](const FileInfo& info) { return info.stamp; })
            .transform_error([&](const Error& error) { return blame(file.name, error); });
    }

    Status write_all() {
        const std::size_t first = manifest_.files.size();
        for (const std::shared_ptr<const AddedFile>& file : step_.changes.files) {
            if (file->is_removed) continue;
            if (Status written = write(*file); !written) return written;
        }
        if (Status synced = batch_.sync(); !synced) return synced;
        for (ListedFile& file : std::span(manifest_.files).subspan(first)) {
            const Result<FileInfo> info = disk_.info(files_ / file.name);
            if (!info) return blame(file.name, info.error());
            file.stamp = info->stamp;
        }
        return {};
    }

    Status write(const AddedFile& file) {
        const FileName name = files_ / file.name;
        if (const Status made = make_folder(name.parent()); !made) return blame(file.name, made.error());
        manifest_.files.push_back({file.name});
        return batch_.write(name, shown_ / file.name, [&](ByteSink& output) {
            ChecksumSink sink(manifest_.files.back(), &output);
            return write_content(file, sink);
        });
    }

    Status write_content(const AddedFile& file, ByteSink& output) {
        SaveOptions options = options_for(file, store_.options);
        const bool is_compressed = file.block && options.form == Form::binary;
        const double end = done_ + work_of(file);
        ObservedSink sink(output, [&](Bytes bytes) {
            if (needs_spares_ && file.block) encoded_[file.name] += text_of(bytes);
            // A compressed file is written a gzip member at a time.
            const auto work = static_cast<double>(is_compressed ? backend::member_content : bytes.size());
            advance_to(std::min(end, done_ + work));
        });
        if (file.write) return file.write(sink);
        if (!file.block) return sink.write(file.bytes);
        options.notices = core::naming_file(store_.options.notices, (shown_ / file.name).text());
        if (file.is_from_structs) options.notices = io::notices_for_structs(options.notices);
        return cairn::save(sink, *file.block, options);
    }

    /// A new file gets its spare at once, so that the next save, which shares it, doesn't pay for this one's changes.
    /// It comes last, as a save is worth more than its spares where the disk has no room for both.
    Status add_spares() {
        const ListedFile* suspect = nullptr;
        const Status made = make_spares(store_, manifest_.files, [&](const ListedFile& file, ByteSink& sink) {
            if (const auto encoded = encoded_.find(file.name); encoded != encoded_.end())
                return sink.write(bytes_of(encoded->second));
            if (const AddedFile* added = step_.changes.find(file.name); added != nullptr && added->name == file.name)
                return sink.write(added->bytes);
            Status copied = copy_carried(file, sink);
            if (!copied) suspect = &file;
            return copied;
        });
        if (suspect != nullptr) {
            const LoadedVersion& holder = step_.base->is_gone() ? *step_.origin : *step_.base;
            const Result<Checked> checked = holder.check(holder.disk(), *suspect, Reread::all);
            if (!checked) return with_remedy(checked.error());
        }
        if (!made)
            store_.notify(NoticeCode::no_spare, made.error().cause() + "; the save has no spare copies yet",
                          made.error().file());
        return {};
    }

    Status copy_carried(const ListedFile& file, ByteSink& sink) {
        return disk_.open(files_ / file.name)
            .and_then([&](const std::unique_ptr<ByteSource>& source) { return has_content_of(file, *source, &sink); })
            .and_then([](bool is_intact) { return is_intact ? Status() : Error(ErrorCode::io, "a file was misread"); });
    }

    /// Its last sync is the only one that flushes the drive.
    Status seal() {
        Status status = platform::write_new_file(deferring_, folder_ / manifest_name, {}, [&](ByteSink& sink) {
            return write_manifest(manifest_, sink, store_.options);
        });
        for (const std::string& folder : folders_)
            status = status.and_then([&] { return deferring_.sync_folder(folder); });
        return status.and_then([&] { return disk_.sync_folder(folder_); });
    }

    const Store& store_;
    FileSystem& disk_;
    FileSystem& deferring_;
    const FileName& folder_;
    FileName files_;
    FileName shown_;
    const Chain::Step& step_;
    Manifest& manifest_;
    const Progress& progress_;
    FileBatch batch_;
    std::set<std::string> folders_;
    /// False where the files are copies, as on a disk without hard links.
    bool needs_spares_ = false;
    /// The bytes of each new file that was a block, for its spare.
    std::map<std::string, std::string> encoded_;
    double total_ = 1;
    double done_ = 0;
};

} // namespace

Status stage(const Store& store, const FileName& folder, const std::string& id, const Chain::Step& step,
             Manifest& manifest, const Progress& progress) {
    return Stager(store, folder, id, step, manifest, progress).run();
}

} // namespace cairn::detail::slots
