#include "slots/saving/steps.hpp"

#include "platform/temporary.hpp"
#include "slots/moving/moves.hpp"
#include "slots/moving/relocation.hpp"
#include "slots/versions/catalog.hpp"
#include "slots/versions/rules.hpp"

#include <algorithm>
#include <set>

namespace cairn::detail::slots {
namespace {

/// The name comes after those of all versions in the slot, of all ancestors, and of all that have yet to leave the
/// folder.
Result<Version> next_version(const Store& store, const Listing& slot, const Target& target, const Manifest& manifest,
                             std::uint64_t time) {
    const Result<Moves> unfinished = read_moves(store);
    if (!unfinished) return unfinished.error();
    std::vector<VersionName> earlier;
    // The backups that a removed slot has left are nothing to a new one.
    if (slot.exists()) std::ranges::transform(slot.versions, std::back_inserter(earlier), &Version::name);
    for (const std::string& name : *manifest.ancestors) earlier.push_back(*VersionName::parse(name));
    for (const auto& [origin, destination] : *unfinished) {
        if (origin.folder == slot.id) earlier.push_back(*VersionName::parse(origin.version));
    }

    std::uint64_t highest = target.floor;
    for (const VersionName& name : earlier) {
        highest = std::max(highest, name.number);
        if (target.kind == SaveKind::save) time = next_time(time, name.time, 1);
    }
    const VersionName name = VersionName::of(next_number(highest, core::hash(platform::unique_text())), time);
    if (!VersionName::parse(name.text)) {
        return Error(ErrorCode::damaged, "its versions' numbers are used up")
            .with_file(store.path(Area::slots, slot.id).text());
    }
    return Version{name, Area::slots, slot.id};
}

/// Without its marker, the worst is that a later save leaves the version standing as a rival.
void mark_as_saved_here(const Store& store, const Version& version) {
    if (const Result<Survey> live = survey(store, {Area::slots}); live && live->failures.empty()) {
        std::set<std::string> names;
        for (const Version& each : live->versions) names.insert(each.name.text);
        for (const std::string& name : store.disk.list(store.saved_here()).value_or({})) {
            if (!names.contains(name)) static_cast<void>(store.disk.remove(store.saved_here() / name));
        }
    }
    static_cast<void>(make_folders(store.saved_here() / version.name.text, &store.disk));
}

Status put_in_place(const Store& store, const FileName& staging, const Version& version) {
    Mover mover(store);
    return mover.rename(staging, version).or_else([&](const Error& error) {
        const bool may_copy = error.code() == ErrorCode::busy || error.code() == ErrorCode::io;
        return may_copy ? mover.copy(staging, version) : error;
    });
}

} // namespace

Result<Version> commit(const Store& store, const FileName& staging, const Target& target, const Manifest& manifest) {
    const auto saved_at = manifest.metadata.saved_at;
    const Result<std::uint64_t> time = target.kind == SaveKind::imported
                                           ? milliseconds_of(std::min(saved_at, std::chrono::system_clock::now()))
                                           : time_for_save(store, saved_at);
    if (!time) return time.error();
    const Result<Listing> slot = read_listing(store, target.id.folder);
    if (!slot) return slot.error();
    Result<Version> version = next_version(store, *slot, target, manifest, *time);
    if (!version) return version;
    mark_as_saved_here(store, *version);
    if (const Status placed = put_in_place(store, staging, *version); !placed) return placed.error();
    return version;
}

} // namespace cairn::detail::slots
