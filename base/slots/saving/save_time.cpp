#include "slots/saving/steps.hpp"

#include "platform/files.hpp"
#include "platform/temporary.hpp"
#include "slots/moving/moves.hpp"
#include "slots/versions/rules.hpp"
#include "slots/versions/version_folder.hpp"
#include "slots/versions/work_name.hpp"

namespace cairn::detail::slots {
namespace {

void keep_later(Version& latest, Version version) {
    if (latest.folder.empty() || version.name.time > latest.name.time) latest = std::move(version);
}

Result<std::vector<std::string>> list_surely(const Store& store, const FileName& folder) {
    return platform::retry_after_io_error([&] { return platform::list_if_there(store.disk, folder); });
}

Status look_into(const Store& store, Area area, const std::string& folder, Version& latest) {
    return list_surely(store, store.path(area, folder)).transform([&](const std::vector<std::string>& names) {
        for (const std::string& name : names) {
            if (const std::optional<VersionName> version = VersionName::parse(name))
                keep_later(latest, {*version, area, folder});
            if (const std::optional<Hidden> hidden = hidden_by(name))
                keep_later(latest, {hidden->version, hidden->area, folder});
        }
    });
}

/// Those that are removed or hidden count too, as a new version must not get such a name.
Result<Version> find_latest(const Store& store) {
    Version latest;
    for (const Area area : {Area::slots, Area::backups}) {
        const Result<std::vector<std::string>> folders = list_surely(store, store.path(area));
        if (!folders) return folders.error();
        for (const std::string& folder : *folders) {
            const Status seen = look_into(store, area, folder, latest);
            if (seen || is_system_folder(folder)) continue;
            // Lasting trouble with another slot is no reason not to save.
            if (seen.error().code() != ErrorCode::io) return seen.error();
            store.notify(NoticeCode::guessed, seen.error().cause() + "; this slot is taken to be older than the save",
                         seen.error().file());
        }
    }
    return read_moves(store).transform([&](const Moves& unfinished) {
        for (const Move& move : unfinished)
            keep_later(latest, {*VersionName::parse(move.version), Area::slots, move.folder});
        return latest;
    });
}

} // namespace

Result<std::uint64_t> time_for_save(const Store& store, std::chrono::system_clock::time_point saved_at) {
    const std::uint64_t clock = milliseconds_of(saved_at);
    return find_latest(store).transform([&](const Version& latest) {
        if (clock > latest.name.time || latest.folder.empty()) return clock;
        const Result<Manifest> manifest =
            VersionFolder(store, latest.folder, latest).read_manifest(store.disk, store.options.limits);
        const std::uint64_t clock_at_latest = manifest ? milliseconds_of(manifest->metadata.saved_at) : clock;
        const std::uint64_t step = time_step(clock, clock_at_latest, core::hash(platform::unique_text()));
        return next_time(clock, latest.name.time, step);
    });
}

} // namespace cairn::detail::slots
