#include "game/manifest.hpp"

#include "game/data_name.hpp"

#include <algorithm>

namespace cairn {

CAIRN_FIELDS(SlotMetadata, title, saved_at, play_time, game_version, schema_version, addons, thumbnail, extra);

namespace game {

constexpr auto cairn_describe(Tag<ListedFile> /*tag*/) {
    return fields(field("name", &ListedFile::name).required(), field("size", &ListedFile::size).required(),
                  field("fnv1a", &ListedFile::fnv1a).required());
}

constexpr auto cairn_describe(Tag<Manifest> /*tag*/) {
    return fields(field("metadata", &Manifest::metadata).required(), field("files", &Manifest::files).required());
}

namespace {

Error damaged(const FileName& file, const std::string& how) {
    return Error(ErrorCode::damaged, "the slot is damaged: this file " + how).with_file(file.text());
}

} // namespace

Status write_manifest(const Manifest& manifest, ByteSink& sink, const SlotOptions& options) {
    return save(sink, manifest, {.threads = 1, .limits = options.limits, .format_version = options.format_version});
}

Result<Manifest> read_manifest(FileSystem& disk, const FileName& version, const Limits& limits) {
    const FileName file = version / manifest_name;
    Result<Manifest> manifest = load<Manifest>(file, {.threads = 1, .limits = limits, .file_system = &disk});
    if (!manifest)
        return manifest.error().code() == ErrorCode::not_found && manifest.error().path().steps.empty()
                   ? damaged(file, "is missing")
                   : manifest.error();
    for (const ListedFile& listed : manifest->files) {
        if (const auto parts = split_data_name(listed.name); !parts)
            return damaged(file, "lists a bad name; " + parts.error().cause());
    }
    return manifest;
}

Status check_sizes(FileSystem& disk, const FileName& version, const Manifest& manifest) {
    for (const ListedFile& listed : manifest.files) {
        const FileName file = version / files_folder / listed.name;
        const Result<FileInfo> info = disk.info(file);
        if (!info) return info.error();
        if (info->kind != FileInfo::Kind::file) return damaged(file, "is missing");
        if (info->size != listed.size)
            return damaged(file, "has " + std::to_string(info->size) + " bytes, not " + std::to_string(listed.size));
    }
    return {};
}

Status check_contents(FileSystem& disk, const FileName& version, const Manifest& manifest, const Progress& progress,
                      const std::function<void(std::size_t, Bytes)>& take) {
    if (Status sized = check_sizes(disk, version, manifest); !sized) return sized;
    double total = 1;
    for (const ListedFile& listed : manifest.files) total += static_cast<double>(listed.size);
    double done = 0;
    std::vector<std::byte> piece(std::size_t{256} << 10);
    for (std::size_t index = 0; index < manifest.files.size(); ++index) {
        const FileName file = version / files_folder / manifest.files[index].name;
        const Result<std::unique_ptr<ByteSource>> source = disk.open(file);
        if (!source) return source.error();
        std::uint64_t hash = core::hash_start;
        while (true) {
            const Result<std::size_t> count = (*source)->read(piece);
            if (!count) return count.error();
            if (*count == 0) break;
            hash = core::hash(text_of(piece).substr(0, *count), hash);
            done += static_cast<double>(*count);
            if (take) take(index, Bytes(piece).first(*count));
            if (progress) progress(std::min(done / total, 1.0));
        }
        if (hash != manifest.files[index].fnv1a) return damaged(file, "differs from its checksum");
    }
    if (progress) progress(1);
    return {};
}

bool shows_damage(const Error& error) {
    return allows_fallback(error) && error.code() != ErrorCode::io && error.code() != ErrorCode::limit;
}

bool allows_fallback(const Error& error) {
    const ErrorCode code = error.code();
    return code != ErrorCode::too_new && code != ErrorCode::out_of_memory && code != ErrorCode::busy;
}

} // namespace game
} // namespace cairn
