#include "backend/binary/gzip.hpp"
#include "core/ignored_options.hpp"
#include "core/scope_exit.hpp"
#include "core/text.hpp"
#include "game/data_name.hpp"
#include "game/slot_store.hpp"
#include "platform/files.hpp"
#include "platform/temporary.hpp"
#include "stream/format.hpp"
#include "stream/references.hpp"

#include <algorithm>
#include <set>

namespace cairn::detail {
namespace {

/// Passes bytes on, and notes what the manifest says about them.
class ListingSink final : public ByteSink {
public:
    ListingSink(ByteSink& sink, game::ListedFile& listed, const std::function<void(std::size_t)>& on_write)
        : sink_(sink), listed_(listed), on_write_(on_write) {}

    Status write(Bytes bytes) override {
        listed_.size += bytes.size();
        listed_.fnv1a = core::hash(text_of(bytes), listed_.fnv1a);
        on_write_(bytes.size());
        return sink_.write(bytes);
    }

private:
    ByteSink& sink_;
    game::ListedFile& listed_;
    const std::function<void(std::size_t)>& on_write_;
};

} // namespace

Result<std::unique_ptr<FolderLock>> SlotStore::lock() const {
    return make_folders(folder_ / "backups", &disk_).and_then([&] { return platform::lock_patiently(disk_, folder_); });
}

Status SlotStore::write_block(ByteSink& sink, const SlotContents::File& file, const std::string& shown_name) const {
    if (Status known = stream::check_format_version(options_.format_version); !known) return known;
    SaveOptions options{.form = form_for(file.name),
                        .threads = options_.threads,
                        .limits = options_.limits,
                        .format_version = std::min(options_.format_version, file.format_version)};
    if (options.form == Form::binary) options.level = options_.level;
    options.notices = core::naming_file(options_.notices, shown_name);
    const View view = file.block->view();
    // The structs were encoded before the slot's format was known.
    if (options.format_version == 1 && file.is_from_structs && stream::has_references({Type::list, view.bytes()})) {
        return stream::with_bare_indices(view, options_.limits).and_then([&](const Block& bare) {
            return cairn::save(sink, bare, options);
        });
    }
    return cairn::save(sink, view, options);
}

void SlotStore::report_cleanup_failure(const Status& status) const {
    if (!status && options_.notices)
        options_.notices({NoticeCode::not_tidied, status.error().cause(), status.error().file()});
}

Result<std::uint64_t> SlotStore::highest_number(const SlotId& id) const {
    std::uint64_t highest = 0;
    for (const Result<Versions>& versions : {live_versions(id), versions_in(backups(id))}) {
        if (!versions) return versions.error();
        if (!versions->empty()) highest = std::max(highest, versions->front().number);
    }
    return highest;
}

Result<Slot> SlotStore::save(const std::optional<SlotId>& id, const SlotContents& contents,
                             const Progress& progress) const {
    if (!contents.status_) return contents.status_.error();
    const auto held = lock();
    if (!held) return held.error();
    if (id)
        return highest_number(*id).and_then(
            [&](std::uint64_t highest) { return commit(*id, highest + 1, contents, progress); });

    // The automatic slots share one run of numbers, so whose turn it is doesn't depend on the clock.
    std::vector<std::uint64_t> numbers;
    while (numbers.size() < std::max(options_.autosaves, 1U)) {
        const Result<std::uint64_t> highest =
            highest_number(SlotId::automatic(static_cast<unsigned>(numbers.size()) + 1));
        if (!highest) return highest.error();
        numbers.push_back(*highest);
    }
    const auto turn = static_cast<unsigned>(std::ranges::min_element(numbers) - numbers.begin());
    return commit(SlotId::automatic(turn + 1), std::ranges::max(numbers) + 1, contents, progress);
}

Result<Slot> SlotStore::commit(const SlotId& id, std::uint64_t number, const SlotContents& contents,
                               const Progress& progress) const {
    // What a killed process left behind.
    for (const std::string& name : disk_.list(folder_ / "backups").value_or({})) {
        if (platform::is_temporary_name(name))
            report_cleanup_failure(platform::remove_tree(disk_, folder_ / "backups" / name));
    }
    const FileName staging = folder_ / "backups" / platform::temporary_name();
    core::ScopeExit discard_staging([&] { static_cast<void>(platform::remove_tree(disk_, staging)); });
    Result<game::Manifest> manifest = stage(staging, id, contents, progress);
    if (!manifest) return manifest.error();

    const std::string version = Version::name_for(number, manifest->metadata.saved_at);
    if (!Version::parse(version))
        return Error(ErrorCode::damaged, "its versions' numbers are used up").with_file(live(id).text());
    const Status committed = make_folders(live(id), &disk_).and_then([&] {
        return platform::rename_patiently(disk_, staging, live(id) / version);
    });
    if (!committed) return committed.error();
    discard_staging.release();
    if (const Status synced = disk_.sync_folder(live(id)); !synced) return platform::not_durable(synced.error());

    report_cleanup_failure(retire(live(id), id, 1).and_then([&] { return prune(id); }));
    if (progress) progress(1);
    return slot_of(id, version, std::move(*manifest));
}

Result<game::Manifest> SlotStore::stage(const FileName& folder, const SlotId& id, const SlotContents& contents,
                                        const Progress& progress) const {
    game::Manifest manifest{contents.metadata};
    if (manifest.metadata.title.empty()) manifest.metadata.title = id.name;
    if (manifest.metadata.saved_at == std::chrono::system_clock::time_point())
        manifest.metadata.saved_at = std::chrono::system_clock::now();

    const auto size_of = [](const SlotContents::File& file) {
        return file.block ? file.block->view().bytes().size() : file.bytes.size();
    };
    double total = 1;
    for (const SlotContents::File& file : contents.files_) total += static_cast<double>(size_of(file));
    double done = 0;
    std::set<std::string> folded_names;
    std::set<std::string> folders{folder.text(), (folder / game::files_folder).text()};
    if (const Status made = make_folders(folder / game::files_folder, &disk_); !made) return made.error();

    for (const SlotContents::File& file : contents.files_) {
        if (!folded_names.insert(core::lower(file.name)).second)
            return Error(ErrorCode::invalid, "is added to the slot twice").with_file(file.name);
        const FileName name = folder / game::files_folder / file.name;
        const bool is_compressed = file.block && form_for(name) == Form::binary;
        const double end = done + static_cast<double>(size_of(file));
        const std::function<void(std::size_t)> on_write = [&](std::size_t bytes) {
            done = std::min(end, done + static_cast<double>(is_compressed ? backend::member_content : bytes));
            if (progress) progress(done / total);
        };
        const auto write = [&](ByteSink& output) {
            ListingSink sink(output, manifest.files.emplace_back(game::ListedFile{file.name}), on_write);
            if (!file.block) return sink.write(file.bytes);
            return write_block(sink, file, (live(id) / file.name).text());
        };
        const Status written = make_folders(name.parent(), &disk_).and_then([&] {
            return platform::write_new_file(disk_, name, {}, write);
        });
        if (!written) return written.error().with_file((live(id) / file.name).text());
        folders.insert(name.parent().text());
    }
    Status written = platform::write_new_file(disk_, folder / game::manifest_name, {}, [&](ByteSink& sink) {
        return game::write_manifest(manifest, sink, options_);
    });
    for (const std::string& each : folders) written = written.and_then([&] { return disk_.sync_folder(each); });
    if (!written) return written.error().with_file(live(id).text());
    return manifest;
}

/// Moves all but the newest `kept` versions in `from` to the backups of `id`.
Status SlotStore::retire(const FileName& from, const SlotId& id, std::size_t kept) const {
    const Result<Versions> versions = versions_in(from);
    if (!versions) return versions.error();
    for (std::size_t index = kept; index < versions->size(); ++index) {
        const FileName source = from / (*versions)[index].name;
        const FileName target = backups(id) / (*versions)[index].name;
        Status moved = make_folders(backups(id), &disk_);
        // Cloud sync may bring back a version that was put away already.
        if (moved && verify(target)) {
            moved = platform::remove_tree(disk_, source);
        } else if (moved) {
            moved = platform::remove_tree(disk_, target).and_then([&] {
                return platform::rename_patiently(disk_, source, target);
            });
        }
        if (!moved) return moved;
    }
    return versions->size() > kept ? disk_.sync_folder(backups(id)) : Status();
}

/// Only good versions count toward the number that is kept. The newest damaged one stays too, for a rescue by hand.
Status SlotStore::prune(const SlotId& id) const {
    const Result<Versions> versions = versions_in(backups(id));
    if (!versions) return versions.error();
    std::size_t good = 0;
    std::size_t damaged = 0;
    for (const Version& version : *versions) {
        const FileName folder = backups(id) / version.name;
        if (good < options_.backups) {
            const Result<game::Manifest> manifest = verify(folder);
            if (manifest) ++good;
            if (manifest || !game::shows_damage(manifest.error()) || damaged++ == 0) continue;
        } else {
            // One that sync brought from another machine may be among the latest, though its number is low.
            const auto is_later = [&](const Version& other) { return other.milliseconds >= version.milliseconds; };
            if (static_cast<std::size_t>(std::ranges::count_if(*versions, is_later)) <= options_.backups) continue;
        }
        // The rename makes it vanish at once, so that nobody finds it half removed.
        const FileName trash = folder_ / "backups" / platform::temporary_name();
        if (Status removed = platform::rename_patiently(disk_, folder, trash).and_then([&] {
                return platform::remove_tree(disk_, trash);
            });
            !removed)
            return removed;
    }
    return {};
}

Status SlotStore::discard(const SlotId& id) const {
    // The backups go last, so that a slot that is still there after a failure still has them.
    for (const FileName& folder : {live(id), backups(id)}) {
        const FileName trash = folder_ / "backups" / platform::temporary_name();
        const Status moved = platform::rename_patiently(disk_, folder, trash);
        if (!moved && moved.error().code() == ErrorCode::not_found) continue;
        if (Status gone = moved.and_then([&] { return disk_.sync_folder(folder.parent()); }); !gone) return gone;
        report_cleanup_failure(platform::remove_tree(disk_, trash));
    }
    return {};
}

Status SlotStore::remove(const SlotId& id) const {
    const Result<std::uint64_t> highest = highest_number(id);
    if (!highest) return highest.error();
    if (*highest == 0) return no_such_slot(id);
    return lock().and_then([&](const std::unique_ptr<FolderLock>& /*held*/) { return discard(id); });
}

Result<SlotId> SlotStore::rename(const SlotId& id, std::string_view name) const {
    const SlotId renamed = SlotId::named(name);
    const auto held = lock();
    if (!held) return held.error();
    const Result<Versions> versions = live_versions(id);
    if (!versions) return versions.error();
    if (versions->empty()) return no_such_slot(id);
    const Result<std::uint64_t> taken = highest_number(renamed);
    if (!taken) return taken.error();
    if (*taken != 0 && renamed != id) {
        return Error(ErrorCode::already_exists, "there already is a slot " + core::quoted(name))
            .with_file(folder_.text());
    }

    // The title is in the manifest, so the slot is saved anew, and the old one goes only afterwards.
    const FileName source = live(id) / versions->front().name;
    const Result<game::Manifest> manifest = game::read_manifest(disk_, source, options_.limits);
    if (!manifest) return manifest.error();
    SlotContents contents;
    contents.metadata = manifest->metadata;
    contents.metadata.title = name;
    for (const game::ListedFile& file : manifest->files) contents.files_.push_back({file.name, {}, {}});
    const auto copy = [&](std::size_t index, Bytes piece) {
        std::vector<std::byte>& bytes = contents.files_[index].bytes;
        bytes.insert(bytes.end(), piece.begin(), piece.end());
    };
    const Result<Slot> saved =
        game::check_contents(disk_, source, *manifest, {}, copy)
            .and_then([&] { return highest_number(id); })
            .and_then([&](std::uint64_t highest) { return commit(renamed, highest + 1, contents, {}); });
    if (!saved) return saved.error();
    if (renamed == id) return renamed;
    return retire(live(id), id, 1)
        .and_then([&] { return retire(backups(id), renamed, 0); })
        .and_then([&] { return discard(id); })
        .and_then([&] { return Result<SlotId>(renamed); });
}

} // namespace cairn::detail
