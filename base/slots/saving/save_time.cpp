#include "slots/saving/steps.hpp"

#include "platform/temporary.hpp"
#include "slots/moving/moves.hpp"
#include "slots/versions/catalog.hpp"
#include "slots/versions/rules.hpp"
#include "slots/versions/version_folder.hpp"

#include <algorithm>

namespace cairn::detail::slots {
namespace {

/// Those that are removed or hidden count too, as a new version must not get such a name.
Result<Version> find_latest(const Store& store) {
    Result<Survey> found = survey(store);
    if (!found) return found.error();
    for (const Error& failure : found->failures) {
        // Lasting trouble with another slot is no reason not to save.
        if (failure.code() != ErrorCode::io) return failure;
        store.notify(NoticeCode::unreadable_folder,
                     failure.cause() + "; only the clock ranks the save against this slot", failure.file());
    }
    const Result<Moves> unfinished = read_moves(store);
    if (!unfinished) return unfinished.error();
    for (const auto& [origin, destination] : *unfinished)
        found->versions.push_back({*VersionName::parse(origin.version), Area::slots, origin.folder});
    if (found->versions.empty()) return Version();
    return std::ranges::max(found->versions, {}, [](const Version& version) { return version.name.time; });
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
