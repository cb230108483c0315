#include <cairn/slots.hpp>

#include "content/data_name.hpp"
#include "core/byte_stream.hpp"
#include "slots/loading/loaded_version.hpp"
#include "slots/saving/saving.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <map>

// A slot as a single file: a signature, the size of a header, that header, and then the bytes of each file.
namespace cairn::detail::slots {

namespace {

/// The line ends show a transfer as text. The last byte is the layout's version.
constexpr std::string_view export_signature = "\x89"
                                              "CairnSlot\r\n\x1A\n\1";
using ExportStart = std::array<std::byte, export_signature.size() + sizeof(std::uint32_t)>;

constexpr std::uint64_t largest_export_header = std::uint64_t{64} << 20;
constexpr std::size_t most_exported_names = 1'000'000;
constexpr std::size_t longest_exported_name = 1024;

struct ExportHeader {
    std::string slot{};
    SlotMetadata metadata{};
    std::vector<ListedFile> files{};
};

constexpr auto cairn_describe(Tag<ExportHeader> /*tag*/) {
    return fields(field("slot", &ExportHeader::slot).required(), field("metadata", &ExportHeader::metadata).required(),
                  field("files", &ExportHeader::files).required());
}

Limits header_limits(Limits limits) {
    limits.stream_bytes = std::min(limits.stream_bytes, largest_export_header);
    limits.memory_bytes = std::min(limits.memory_bytes, 4 * largest_export_header);
    return limits;
}

Error damaged_export(const std::string& how) { return {ErrorCode::damaged, "the exported slot is damaged: " + how}; }

/// No name may lead out of the slot, or stand for two things on any system.
Status check_names(const std::vector<ListedFile>& files) {
    enum class Kind : std::uint8_t { file, folder };
    // Each name's number, by its folder's number and its last part.
    std::map<std::pair<std::size_t, std::string>, std::pair<std::size_t, Kind>> names;
    for (const ListedFile& file : files) {
        if (file.name.size() > longest_exported_name)
            return Error(ErrorCode::limit, "a file's name has over 1,024 bytes");
        const Result<std::string> plain = content::normalised_file_name(file.name);
        if (!plain) return damaged_export(plain.error().cause());
        if (*plain != file.name) return damaged_export("no save writes the name " + core::quoted(file.name));
        const std::vector<std::string_view> parts = content::parts_of(file.name);
        if (std::ssize(parts) > deepest_folder) return Error(ErrorCode::limit, "a file's name has over 64 parts");

        std::size_t folder = 0;
        for (std::size_t index = 0; index < parts.size(); ++index) {
            const Kind kind = index + 1 == parts.size() ? Kind::file : Kind::folder;
            const auto [entry, is_new] =
                names.try_emplace({folder, content::folded(parts[index])}, names.size() + 1, kind);
            if (!is_new && (kind == Kind::file || entry->second.second == Kind::file))
                return damaged_export("the name " + core::quoted(file.name) + " clashes with another");
            folder = entry->second.first;
        }
        if (names.size() > most_exported_names)
            return Error(ErrorCode::limit, "there are over 1,000,000 files and folders");
    }
    return {};
}

Result<std::uint32_t> read_header_size(ByteSource& source) {
    ExportStart start{};
    const Result<std::size_t> count = core::read_fully(source, start);
    if (!count) return count.error();
    const std::string_view found = text_of(Bytes(start).first(*count));
    if (!found.starts_with(export_signature.substr(0, export_signature.find('\r'))))
        return Error(ErrorCode::other_format, "is no exported slot; `cairn slot export --file` writes those");
    if (*count < start.size()) return damaged_export("it is cut short");
    if (!found.starts_with(export_signature.substr(0, export_signature.size() - 1)))
        return damaged_export("its line ends were changed; send it again as a binary file");
    if (!found.starts_with(export_signature))
        return Error(ErrorCode::too_new, "was exported by a later release of Cairn");
    const auto size = load_little<std::uint32_t>(start.data() + export_signature.size());
    if (size > largest_export_header)
        return Error(ErrorCode::limit, "its list of files and its metadata have over 64 MiB");
    return size;
}

Result<ExportHeader> read_header(ByteSource& source, const Limits& limits) {
    const Result<std::uint32_t> size = read_header_size(source);
    if (!size) return size.error();
    Buffer bytes;
    if (const Status read = core::read_up_to(source, bytes, *size); !read) return read.error();
    if (bytes.size() < *size) return damaged_export("it is cut short");
    MemorySource stored(bytes.bytes());
    Result<ExportHeader> header =
        load<ExportHeader>(stored, {.threads = 1, .notices = ignore_notices, .limits = header_limits(limits)});
    if (!header) return as_damage(header.error());
    if (const Status named = check_names(header->files); !named) return named.error();
    return header;
}

/// The slot that it was, made anew from what the header says, so that no stranger chooses a folder's name.
SlotId original_id(const ExportHeader& header) {
    const SlotId stored{header.slot, header.metadata.title};
    const std::string& playthrough = header.metadata.playthrough;
    if (stored.kind() == SlotId::Kind::quick) return SlotId::quick(playthrough);
    if (stored.kind() == SlotId::Kind::automatic) {
        unsigned number = 1;
        std::from_chars(stored.folder.data() + stored.folder.find('-') + 1, stored.folder.data() + stored.folder.size(),
                        number);
        return SlotId::automatic(number, playthrough);
    }
    const auto is_plain = [](char c) { return core::is_digit(c) || (c >= 'a' && c <= 'z') || c == '-'; };
    const bool is_own = stored.folder.starts_with("named-") && stored.folder.size() < 64 &&
                        std::ranges::all_of(stored.folder, is_plain);
    return is_own ? stored : SlotId::named(header.metadata.title);
}

/// One file's stretch of the source. A size that lies costs no more than the bytes that really come.
class Stretch final : public ByteSource {
public:
    Stretch(ByteSource& whole, std::uint64_t size) : whole_(whole), left_(size) {}

    Result<std::size_t> read(std::span<std::byte> into) override {
        if (left_ == 0) return std::size_t{0};
        const auto wanted = static_cast<std::size_t>(std::min<std::uint64_t>(into.size(), left_));
        Result<std::size_t> count = whole_.read(into.first(wanted));
        if (count && *count == 0) count = damaged_export("it is cut short");
        if (!count) failure = count.error();
        left_ -= count.value_or(0U);
        return count;
    }

    /// Tells the source's failure from that of the sink which it is copied to.
    Status failure;

private:
    ByteSource& whole_;
    std::uint64_t left_;
};

Status check_at_end(ByteSource& source) {
    std::array<std::byte, 1> more{};
    return source.read(more).and_then(
        [](std::size_t count) { return count == 0 ? Status() : damaged_export("it goes on after its last file"); });
}

Result<Slot> import_slot(const Store& store, ByteSource& source, const std::optional<SlotId>& id) {
    const auto blame_source = [&](const Error& error) { return error.with_file(source.name()); };
    const Result<ExportHeader> header = read_header(source, store.options.limits);
    if (!header) return blame_source(header.error());
    Status intact = header->files.empty() ? check_at_end(source) : Status();
    if (!intact) return blame_source(intact.error());

    // A save writes its files in the order in which they were added.
    SlotChanges changes;
    for (const ListedFile& file : header->files) {
        const auto copy = [&](ByteSink& sink) -> Status {
            Stretch stretch(source, file.size);
            const Result<bool> is_same = has_content_of(file, stretch, &sink);
            intact = stretch.failure;
            if (!is_same) return is_same.error();
            if (!*is_same) intact = damaged_export(core::quoted(file.name) + " differs from its checksum");
            if (intact && &file == &header->files.back()) intact = check_at_end(source);
            return intact;
        };
        changes.set(std::make_shared<const AddedFile>(AddedFile{.name = file.name, .write = copy}));
    }
    SaveRequest request(*store.memory, id ? *id : original_id(*header), header->metadata, std::move(changes));
    request.kind = SaveKind::imported;
    Result<Slot> slot = save(store, request, {});
    return intact ? std::move(slot) : blame_source(intact.error());
}

Status export_slot(const Slot& slot, ByteSink& sink) {
    const std::shared_ptr<const LoadedVersion> version = LoadedVersion::of(slot);
    if (!version)
        return Error(ErrorCode::invalid, "only a slot as `SaveSlots` gave it can be exported")
            .with_file(slot.directory.text());
    ExportHeader header{slot.info.id.folder, slot.info.metadata, version->files()};
    for (ListedFile& file : header.files) file.stamp = 0;
    MemorySink stored;
    const Status encoded = check_names(header.files).and_then([&] {
        return cairn::save(stored, header, {.threads = 1, .limits = header_limits({})});
    });
    if (!encoded) return encoded.error().with_file(slot.directory.text());

    ExportStart start{};
    std::ranges::copy(bytes_of(export_signature), start.begin());
    store_little(start.data() + export_signature.size(), static_cast<std::uint32_t>(stored.bytes.size()));
    Status written = sink.write(start).and_then([&] { return sink.write(stored.bytes); });
    for (const ListedFile& file : header.files) {
        if (!written) break;
        written = slot.open(file.name).and_then(
            [&](const std::unique_ptr<ByteSource>& source) { return core::copy_all(*source, sink); });
    }
    return written;
}

} // namespace

} // namespace cairn::detail::slots

namespace cairn {

Status Slot::export_to(ByteSink& sink) const { return detail::slots::export_slot(*this, sink); }

Status Slot::export_to(const FileName& file) const {
    return replace_file(file, [&](ByteSink& sink) { return export_to(sink); }, file_system);
}

Result<Slot> SaveSlots::import_slot(ByteSource& source, const std::optional<SlotId>& id) const {
    return detail::slots::import_slot(store(), source, id);
}

Result<Slot> SaveSlots::import_slot(const FileName& file, const std::optional<SlotId>& id) const {
    return store().disk.open(file).and_then(
        [&](const std::unique_ptr<ByteSource>& source) { return import_slot(*source, id); });
}

} // namespace cairn
