#include "cli/slot_metadata.hpp"

#include <cairn/file_system.hpp>
#include <cairn/save.hpp>

#include "cli/interruption.hpp"
#include "cli/streams.hpp"

#include <algorithm>

namespace cairn::cli {
namespace {

struct ExportedMetadata : SlotMetadata {};

constexpr auto cairn_describe(Tag<ExportedMetadata> /*tag*/) {
    return fields(field("play_time", &SlotMetadata::play_time).required(),
                  field("game_version", &SlotMetadata::game_version).required(),
                  field("schema_version", &SlotMetadata::schema_version).required(),
                  field("addons", &SlotMetadata::addons).required(),
                  field("thumbnail", &SlotMetadata::thumbnail).required(),
                  field("extra", &SlotMetadata::extra).required(), field("playthrough", &SlotMetadata::playthrough),
                  field("addon_versions", &SlotMetadata::addon_versions))
        .unsaved(&SlotMetadata::title, &SlotMetadata::saved_at);
}

} // namespace

bool has_metadata(const SlotInfo& version) { return version.health || !version.files.empty(); }

Status export_metadata(const SlotMetadata& metadata, const FileName& folder) {
    return save(folder / metadata_file, ExportedMetadata{metadata}, {.file_system = &interruptible_disk()});
}

Result<SlotMetadata> metadata_to_import(const FileName& folder, const std::vector<SlotInfo>& versions) {
    const auto readable = std::ranges::find_if(versions, has_metadata);
    SlotMetadata own = readable != versions.end() ? readable->metadata : SlotMetadata();
    own.saved_at = {};

    const FileName file = folder / metadata_file;
    const Result<FileInfo> info = native_file_system().info(file);
    if (!info) return info.error();
    if (info->kind != FileInfo::Kind::missing) {
        return load<ExportedMetadata>(file, {.notices = tell}).transform([&](SlotMetadata exported) {
            exported.title = own.title;
            if (exported.playthrough.empty()) exported.playthrough = own.playthrough;
            return exported;
        });
    }
    const std::string missing = "note: there is no " + file.text();
    if (readable != versions.end()) {
        say(missing + ", so the metadata is that of " + readable->id.folder + '/' + readable->version);
    } else if (!versions.empty()) {
        say(missing + ", and no manifest of the slot can be read, so its metadata is lost");
    }
    return own;
}

} // namespace cairn::cli
