#pragma once

#include <cairn/file_system.hpp>
#include <cairn/slots.hpp>

#include "core/text.hpp"
#include "slots/versions/version.hpp"

namespace cairn {
CAIRN_FIELDS(SlotMetadata, title, saved_at, play_time, game_version, schema_version, addons, thumbnail, extra,
             playthrough, addon_versions);
}

namespace cairn::detail::slots {

inline constexpr const char* manifest_name = "manifest.data";
inline constexpr const char* files_folder = "files";
/// How far a salvage and an import go below `files_folder`.
inline constexpr int deepest_folder = 64;

struct ListedFile {
    std::string name{};
    std::uint64_t size = 0;
    /// Not CRC-32, which the CRC inside a gzip member cancels out.
    std::uint64_t fnv1a = core::hash_start;
    /// Its `FileInfo::stamp` when it was last known to be good, or 0.
    std::uint64_t stamp = 0;
};

constexpr auto cairn_describe(Tag<ListedFile> /*tag*/) {
    return fields(field("name", &ListedFile::name).required(), field("size", &ListedFile::size).required(),
                  field("fnv1a", &ListedFile::fnv1a).required(), field("stamp", &ListedFile::stamp));
}

/// The name of its spare copy, which all files with this content share.
inline std::string spare_name(const ListedFile& file) {
    return core::to_hex(file.fnv1a, 16) + '-' + std::to_string(file.size);
}

/// Reads all of `source`, passes it on to `copy` if that is given, and says whether it is `file`'s content.
Result<bool> has_content_of(const ListedFile& file, ByteSource& source, ByteSink* copy);

/// Adds what is written to a file's size and checksum, and passes it on to `next`, if that is given.
class ChecksumSink final : public ByteSink {
public:
    explicit ChecksumSink(ListedFile& file, ByteSink* next = nullptr) : file_(file), next_(next) {}

    Status write(Bytes bytes) override {
        file_.size += bytes.size();
        file_.fnv1a = core::hash(text_of(bytes), file_.fnv1a);
        return next_ != nullptr ? next_->write(bytes) : Status();
    }

private:
    ListedFile& file_;
    ByteSink* next_;
};

/// Stands for a version's name. It is short, as a menu reads every manifest, and each lists many.
using NameHash = std::uint32_t;
NameHash hash_of_name(std::string_view name);

/// What makes a folder of files one version of a slot.
struct Manifest {
    SlotMetadata metadata{};
    std::vector<ListedFile> files{};
    /// Whether the time in the version's name follows `next_time`. Release 1.0.0 took it from the clock alone.
    bool is_time_monotonic = false;
    /// The names of the versions that it replaced, and that those replaced, latest first. Releases before 2.0.0 kept
    /// none.
    std::optional<std::vector<std::string>> ancestors{};
    /// The names of the slot's saves that it left standing.
    std::vector<std::string> rivals{};
    /// The latest saves, in any slot, that were part of its past.
    std::vector<NameHash> known{};

    [[nodiscard]] bool knew(const VersionName& other) const;
};

constexpr auto cairn_describe(Tag<Manifest> /*tag*/) {
    return fields(field("metadata", &Manifest::metadata).required(), field("files", &Manifest::files).required(),
                  field("is_time_monotonic", &Manifest::is_time_monotonic), field("ancestors", &Manifest::ancestors),
                  field("rivals", &Manifest::rivals), field("known", &Manifest::known))
        .retired("format_version");
}

Status write_manifest(const Manifest& manifest, ByteSink& sink, const SlotOptions& options);
/// Data that is no manifest is damage, whatever is wrong with it.
Result<Manifest> read_manifest(ByteSource& source, const Limits& limits);

/// Gives the code `damaged` to the errors of data that loads, but isn't the struct that Cairn wrote.
Error as_damage(const Error& error);

} // namespace cairn::detail::slots
