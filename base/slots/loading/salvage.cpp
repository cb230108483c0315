#include <cairn/backend.hpp>
#include <cairn/slots.hpp>

#include "backend/binary/gzip.hpp"
#include "content/data_name.hpp"
#include "core/byte_stream.hpp"
#include "platform/files.hpp"
#include "slots/loading/loaded_version.hpp"
#include "slots/loading/reading.hpp"
#include "slots/versions/catalog.hpp"
#include "slots/versions/rules.hpp"

#include <array>

namespace cairn::detail::slots {
namespace {

/// Gathers the intact files of one version.
class Salvager {
public:
    Salvager(const Store& store, const VersionFolder& folder) : store_(store), folder_(folder) {}

    Status add_listed(const std::vector<ListedFile>& listed) {
        for (ListedFile file : listed) {
            const auto check = [&] { return folder_.check(store_.disk, file, Reread::all, {}); };
            const Status kept = platform::retry_after_io_error(check).transform([&](const Checked& checked) {
                file.stamp = checked.stamp;
                files.push_back(file);
            });
            if (Status noted = note_loss(kept); !noted) return noted;
        }
        return {};
    }

    /// All that lies in the folder counts, and the manifest is the first loss.
    Status add_without_manifest(const Error& why) {
        return note_loss(why).and_then([&] { return add_folder({}, 0); });
    }

    std::vector<ListedFile> files;
    SalvagedSlot result;

private:
    Status add_folder(const FileName& inside, int depth) {
        const FileName whole = folder_.path() / files_folder / inside;
        if (depth > deepest_folder)
            return note_loss(Error(ErrorCode::damaged, "lies too deep").with_file(whole.text()));
        const Result<std::vector<std::string>> names =
            platform::retry_after_io_error([&] { return platform::list_if_there(store_.disk, whole); });
        if (!names) return note_loss(names.error());
        for (const std::string& name : *names) {
            const Status added = platform::retry_after_io_error([&] { return add_entry(inside / name, depth); });
            if (Status noted = note_loss(added); !noted) return noted;
        }
        return {};
    }

    /// A file that stays unreadable is lost too, as on a bad sector. Any other failure ends the salvage.
    Status note_loss(const Status& status) {
        if (status || (!is_damage(status.error()) && status.error().code() != ErrorCode::io)) return status;
        result.lost.push_back(status.error());
        return {};
    }

    Status add_entry(const FileName& inside, int depth) {
        const FileName whole = folder_.path() / files_folder / inside;
        const Result<FileInfo> info = store_.disk.info(whole);
        if (!info) return info.error();
        const bool is_link = store_.disk.link_target(whole).value_or(std::nullopt).has_value();
        if (is_link || info->kind == FileInfo::Kind::device || !content::check_folder_name(inside.leaf()))
            return Error(ErrorCode::damaged, "is nothing that a save writes").with_file(whole.text());
        if (info->kind == FileInfo::Kind::folder) return add_folder(inside, depth + 1);
        return add_unlisted(whole, {.name = inside.text(), .stamp = info->stamp});
    }

    Status add_unlisted(const FileName& whole, ListedFile file) {
        ChecksumSink sink(file);
        const Result<bool> is_checked =
            store_.disk.open(whole)
                .and_then([&](const std::unique_ptr<ByteSource>& source) { return core::copy_all(*source, sink); })
                .and_then([&] { return check_own_checksum(whole); });
        if (!is_checked) return is_checked.error();
        if (!*is_checked) result.unchecked.push_back(file.name);
        files.push_back(std::move(file));
        return {};
    }

    /// False for a file that has none, or one that this build can't check.
    Result<bool> check_own_checksum(const FileName& file) const {
        std::array<std::byte, backend::member_start.size()> start{};
        const Result<std::size_t> count = store_.disk.open(file).and_then(
            [&](const std::unique_ptr<ByteSource>& source) { return core::read_fully(*source, start); });
        if (!count) return count.error();
        const Bytes head = Bytes(start).first(*count);
        const bool is_other_gzip = backend::is_gzip(head) && text_of(head) != backend::member_start;
        if (is_other_gzip || !BinaryBackend().recognises(head)) return false;
        const Result<Block> block = load(
            file,
            {.threads = 1, .notices = ignore_notices, .limits = store_.options.limits, .file_system = &store_.disk});
        if (block) return true;
        if (block.error().code() == ErrorCode::too_new || block.error().code() == ErrorCode::limit) return false;
        return block.error();
    }

    const Store& store_;
    const VersionFolder& folder_;
};

Result<SalvagedSlot> salvage(const Store& store, const SlotInfo& version) {
    begin_load(store);
    const Result<History> slot = read_history(store, version.id.folder);
    if (!slot) return slot.error();
    const Result<std::size_t> index = index_of(store, *slot, version);
    if (!index) return index.error();
    const VersionFolder folder = slot->folder(*index);

    Salvager salvager(store, folder);
    Result<Manifest> read =
        platform::retry_after_io_error([&] { return folder.read_manifest(store.disk, store.options.limits); });
    const Status gathered = read ? salvager.add_listed(read->files) : salvager.add_without_manifest(read.error());
    if (!gathered) return gathered.error();
    // A walk can't follow a version that a save moves away, so it may have missed some files.
    if (!read && store.disk.info(folder.path()).value_or({}).kind != FileInfo::Kind::folder)
        return keeps_changing(store);

    Manifest manifest = std::move(read).value_or(stand_in_manifest(version.id.folder, slot->version(*index)));
    manifest.files = std::move(salvager.files);
    salvager.result.slot = hand_out(store, *slot, *index, std::move(manifest));
    return std::move(salvager.result);
}

} // namespace
} // namespace cairn::detail::slots

namespace cairn {

Result<SalvagedSlot> SaveSlots::salvage(const SlotInfo& version) const {
    return detail::slots::salvage(store(), version);
}

} // namespace cairn
