#include "core/number_text.hpp"
#include "core/text.hpp"
#include "game/data_name.hpp"
#include "game/slot_store.hpp"
#include "platform/files.hpp"

#include <algorithm>

namespace cairn::detail {
namespace {

using std::chrono::system_clock;

/// Reading takes no lock, so a save may move a version away in the middle of it. Then it is worth another try.
constexpr int attempts = 4;

SlotInfo info_of(const SlotId& id, const std::string& version, game::Manifest manifest) {
    SlotInfo info{
        .id = {id.folder, manifest.metadata.title}, .metadata = std::move(manifest.metadata), .version = version};
    for (game::ListedFile& file : manifest.files) info.files.push_back(std::move(file.name));
    return info;
}

} // namespace

std::optional<SlotStore::Version> SlotStore::Version::parse(const std::string& name) {
    constexpr std::size_t longest_number = 15;
    const std::size_t dash = name.find('-');
    Version version{0, 0, name};
    const bool is_one = dash <= longest_number && name.find_first_not_of("0123456789-") == std::string::npos &&
                        core::parse_number(name.substr(0, dash), version.number) == core::Parsed::ok &&
                        core::parse_number(name.substr(dash + 1), version.milliseconds) == core::Parsed::ok;
    return is_one ? std::optional(version) : std::nullopt;
}

std::string SlotStore::Version::name_for(std::uint64_t number, system_clock::time_point time) {
    const std::int64_t milliseconds = std::chrono::floor<std::chrono::milliseconds>(time.time_since_epoch()).count();
    return std::to_string(number) + '-' + std::to_string(std::max<std::int64_t>(milliseconds, 0));
}

SlotStore::SlotStore(const FileName& folder, const SlotOptions& options)
    : folder_(folder), options_(options), disk_(platform::or_native(options.file_system)) {}

Error SlotStore::no_such_slot(const SlotId& id) const {
    return Error(ErrorCode::not_found, "there is no slot " + core::quoted(id.name.empty() ? id.folder : id.name))
        .with_file(folder_.text());
}

Result<SlotStore::Versions> SlotStore::versions_in(const FileName& folder) const {
    const Result<std::vector<std::string>> names = disk_.list(folder);
    if (!names && names.error().code() != ErrorCode::not_found) return names.error();
    Versions versions;
    for (const std::string& name : names.value_or({})) {
        if (std::optional<Version> version = Version::parse(name)) versions.push_back(std::move(*version));
    }
    std::ranges::sort(versions, std::greater(),
                      [](const Version& version) { return std::pair(version.number, version.milliseconds); });
    return versions;
}

Result<SlotStore::Versions> SlotStore::live_versions(const SlotId& id) const {
    return game::check_folder_name(id.folder).and_then([&] { return versions_in(live(id)); });
}

FileName SlotStore::locate(const SlotId& id, const std::string& version) const {
    const FileName usual = live(id) / version;
    const Result<FileInfo> info = disk_.info(usual);
    return info && info->kind == FileInfo::Kind::missing ? backups(id) / version : usual;
}

SlotInfo SlotStore::inspect(const SlotId& id, const Version& version) const {
    SlotInfo info;
    FileName folder;
    for (int attempt = 0; attempt == 0 || (!info.health && attempt < attempts && folder != locate(id, version.name));
         ++attempt) {
        folder = locate(id, version.name);
        Result<game::Manifest> manifest = game::read_manifest(disk_, folder, options_.limits);
        const Status health =
            manifest.and_then([&](const game::Manifest& read) { return game::check_sizes(disk_, folder, read); });
        constexpr std::uint64_t latest = 9'000'000'000'000; // What 64 bits of nanoseconds can hold.
        const system_clock::time_point time(std::chrono::milliseconds(std::min(version.milliseconds, latest)));
        info = info_of(id, version.name, std::move(manifest).value_or({{.title = id.folder, .saved_at = time}}));
        info.health = health;
    }
    return info;
}

Result<std::vector<SlotInfo>> SlotStore::list() const {
    const Result<std::vector<std::string>> names = disk_.list(folder_ / "slots");
    if (!names && names.error().code() != ErrorCode::not_found) return names.error();
    std::vector<SlotInfo> slots;
    for (const std::string& name : names.value_or({})) {
        const SlotId id{name};
        if (!game::check_folder_name(name)) continue;
        const Result<Versions> versions = live_versions(id);
        if (!versions) {
            slots.push_back({.id = id, .metadata = {.title = name}, .health = versions.error()});
        } else if (!versions->empty()) {
            slots.push_back(inspect(id, versions->front()));
        } else if (const Versions earlier = versions_in(backups(id)).value_or({}); !earlier.empty()) {
            slots.push_back(inspect(id, earlier.front()));
            slots.back().health =
                Error(ErrorCode::damaged, "the slot is damaged: only its backups are left").with_file(live(id).text());
            slots.back().version.clear();
        }
    }
    std::ranges::sort(slots, std::greater(),
                      [](const SlotInfo& slot) { return std::tie(slot.metadata.saved_at, slot.id.folder); });
    return slots;
}

Result<std::vector<SlotInfo>> SlotStore::versions(const SlotId& id) const {
    Result<Versions> all = live_versions(id);
    if (!all) return all.error();
    const bool has_current = !all->empty();
    const Result<Versions> earlier = versions_in(backups(id));
    if (!earlier) return earlier.error();
    for (const Version& version : *earlier) {
        if (std::ranges::find(*all, version.name, &Version::name) == all->end()) all->push_back(version);
    }
    if (all->empty()) return no_such_slot(id);
    std::ranges::stable_sort(all->begin() + (has_current ? 1 : 0), all->end(), std::greater(), &Version::number);

    std::vector<SlotInfo> infos;
    for (const Version& version : *all) {
        infos.push_back(inspect(id, version));
        infos.back().is_backup = infos.size() > 1 || !has_current;
    }
    return infos;
}

Result<game::Manifest> SlotStore::verify(const FileName& version, const Progress& progress) const {
    Result<game::Manifest> manifest = game::read_manifest(disk_, version, options_.limits);
    if (!manifest) return manifest;
    if (const Status checked = game::check_contents(disk_, version, *manifest, progress); !checked)
        return checked.error();
    return manifest;
}

Slot SlotStore::slot_of(const SlotId& id, const std::string& version, game::Manifest manifest) const {
    Slot slot;
    slot.directory = live(id) / version / game::files_folder;
    slot.moves_to = backups(id) / version / game::files_folder;
    slot.info = info_of(id, version, std::move(manifest));
    slot.listed = slot.info.files;
    slot.file_system = options_.file_system;
    return slot;
}

Result<Slot> SlotStore::load(const SlotInfo& version, const Progress& progress) const {
    if (const Status named = game::check_folder_name(version.id.folder); !named) return named.error();
    if (!Version::parse(version.version)) return version.health ? no_such_slot(version.id) : version.health.error();
    const FileName folder = locate(version.id, version.version);
    Result<game::Manifest> manifest = verify(folder, progress);
    if (const FileName now = locate(version.id, version.version); !manifest && now != folder)
        manifest = verify(now, progress);
    if (!manifest) return manifest.error();
    Slot slot = slot_of(version.id, version.version, std::move(*manifest));
    slot.info.is_backup = version.is_backup;
    return slot;
}

Result<Slot> SlotStore::load(const SlotId& id, const Progress& progress) const {
    Result<Slot> slot = no_such_slot(id);
    std::string tried;
    for (int attempt = 0; attempt < attempts && !slot; ++attempt) {
        const Result<Versions> versions = live_versions(id);
        if (!versions) return versions.error();
        if (versions->empty() || std::exchange(tried, versions->front().name) == versions->front().name) break;
        slot = load(SlotInfo{.id = id, .version = tried}, progress);
        const Version& latest = *std::ranges::max_element(*versions, {}, &Version::milliseconds);
        if (slot && latest.name != tried && options_.notices) {
            options_.notices({NoticeCode::rival_version,
                              "was saved later than the version that was loaded, probably on another machine",
                              (live(id) / latest.name).text()});
        }
    }
    return slot;
}

Result<Slot> SlotStore::load_or_backup(const SlotId& id, const Progress& progress) const {
    Result<Slot> current = load(id, progress);
    if (current || !game::allows_fallback(current.error())) return current;
    for (const SlotInfo& version : versions(id).value_or({})) {
        if (!version.is_backup) continue;
        Result<Slot> backup = load(version, progress);
        if (!backup && backup.error().code() == ErrorCode::out_of_memory) return backup;
        if (!backup) continue;
        tell_of_fallback(current.error());
        return backup;
    }
    return current;
}

Result<Slot> SlotStore::load_newest(const Progress& progress) const {
    const Result<std::vector<SlotInfo>> slots = list();
    if (!slots) return slots.error();
    std::vector<SlotInfo> all;
    for (const SlotInfo& slot : *slots) std::ranges::move(versions(slot.id).value_or({slot}), std::back_inserter(all));
    std::ranges::stable_sort(all, std::greater(), [](const SlotInfo& version) { return version.metadata.saved_at; });

    std::vector<Error> passed_over;
    for (const SlotInfo& version : all) {
        Result<Slot> slot = load(version, progress);
        if (!slot && game::allows_fallback(slot.error())) {
            passed_over.push_back(slot.error());
            continue;
        }
        for (const Error& error : slot ? passed_over : std::vector<Error>()) tell_of_fallback(error);
        return slot;
    }
    return passed_over.empty() ? Error(ErrorCode::not_found, "there are no saves").with_file(folder_.text())
                               : passed_over.front();
}

void SlotStore::tell_of_fallback(const Error& error) const {
    if (options_.notices)
        options_.notices(
            {NoticeCode::backup_used, error.cause() + "; an earlier version was loaded instead", error.file()});
}

} // namespace cairn::detail
