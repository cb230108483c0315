#include "slots/saving/saving.hpp"

#include "content/data_name.hpp"
#include "core/scope_exit.hpp"
#include "platform/files.hpp"
#include "slots/loading/loaded_version.hpp"
#include "slots/saving/lock.hpp"
#include "slots/saving/spares.hpp"
#include "slots/saving/steps.hpp"
#include "slots/slot_id.hpp"
#include "slots/versions/catalog.hpp"
#include "slots/versions/memory.hpp"
#include "slots/versions/rules.hpp"
#include "slots/versions/work_name.hpp"

#include <algorithm>

namespace cairn::detail::slots {
namespace {

Result<Target> next_autosave(const Store& store, const std::string& playthrough) {
    std::vector<std::uint64_t> highest;
    for (unsigned number = 1; number <= std::max(store.options.autosaves, 1U); ++number) {
        const Result<Listing> slot = read_listing(store, SlotId::automatic(number, playthrough).folder);
        if (!slot) return slot.error();
        highest.push_back(highest_number(slot->versions));
    }
    const auto turn = static_cast<unsigned>(autosave_turn(highest)) + 1;
    return Target{SlotId::automatic(turn, playthrough), std::ranges::max(highest)};
}

Status check_id(const SlotId& id, const std::string& playthrough) {
    if (Status named = content::check_folder_name(id.folder); !named) return named;
    if (id.kind() == SlotId::Kind::named || playthrough_ending_of(id) == playthrough_ending(playthrough)) return {};
    return Error(ErrorCode::invalid, "this slot belongs to another playthrough than the save's, which is " +
                                         (playthrough.empty() ? "the default one" : core::quoted(playthrough)) +
                                         "; use a slot of that playthrough, or a named one")
        .with_file(id.folder);
}

/// The folder must be on the disk of `slots/`. It is in `backups/` if it can be, where cloud sync doesn't see it.
Result<FileName> make_staging_folder(const Store& store, const std::string& name) {
    const FileName in_slots = store.path(Area::slots, name);
    const FileName in_backups = store.path(Area::backups, name);
    return make_folders(store.path(Area::slots), &store.disk)
        .and_then([&] { return store.disk.make_folder(in_slots); })
        .and_then([&]() -> Result<FileName> {
            if (!store.disk.rename(in_slots, in_backups)) return in_slots;
            // A disk that doesn't journal might keep this name after a power cut, beside the one that the commit gives.
            return store.disk.sync_folder(in_backups.parent()).transform([&] { return in_backups; });
        });
}

void remove_staging_folder(const Store& store, const std::string& name) {
    for (const Area area : {Area::slots, Area::backups}) {
        if (!platform::remove_tree(store.disk, store.path(area, name))) store.memory->abandon(name);
    }
}

/// All of the new version's manifest but its files.
Result<Manifest> begin_manifest(const Store& store, const SaveRequest& request, const SlotId& id) {
    const Result<History> slot = History::read(store, id.folder);
    if (!slot) return slot.error();
    Manifest manifest{.metadata = request.metadata, .is_time_monotonic = true, .ancestors = std::vector<std::string>()};
    if (manifest.metadata.title.empty()) manifest.metadata.title = id.name;
    request.play->look_around(store);
    manifest.known = known_versions(store, *request.play);
    if (request.kind == SaveKind::imported) {
        if (!slot->listing().exists()) return manifest;
        const Error taken = store.slot_exists(id);
        return taken.with_cause(taken.cause() + "; import it as another slot");
    }

    choose_ancestors(store, *slot, id, *request.play, manifest);
    return manifest;
}

/// Makes the new version the one that later saves go on from.
void go_on_from(const Store& store, const SaveRequest& request, const Chain::Step& step, Slot& slot,
                std::vector<std::string> ancestors) {
    ancestors.insert(ancestors.begin(), slot.info.version);
    request.play->follow(slot.info.id.folder, std::move(ancestors));
    if (!step.base) return;
    const std::shared_ptr<Chain>& chain = request.changes.base->chain;
    Chain::attach(slot, chain, request.place_in_chain);
    // A copy in another folder may be gone soon, so the chain goes on from it only if the game takes it as a base.
    if (step.base->is_in(store)) chain->advance(request.place_in_chain, LoadedVersion::of(slot));
    store.memory->add_chain(chain);
}

Result<Slot> save_step(const Store& store, const SaveRequest& request, const Chain::Step& step,
                       const Progress& progress) {
    const Result<WriteLock> lock = lock_for_writing(store);
    if (!lock) return lock.error();
    const Result<Target> target = request.id ? Target{.id = *request.id, .kind = request.kind}
                                             : next_autosave(store, request.metadata.playthrough);
    if (!target) return target.error();
    Result<Manifest> manifest = begin_manifest(store, request, target->id);
    if (!manifest) return manifest.error();

    const std::string work_name = new_work_name();
    const core::ScopeExit clean_up([&] { remove_staging_folder(store, work_name); });
    const Result<FileName> staging = make_staging_folder(store, work_name);
    if (!staging) return staging.error();
    const Result<Version> version = stage(store, *staging, target->id.folder, step, *manifest, progress).and_then([&] {
        return commit(store, *staging, *target, *manifest);
    });
    if (!version) return version.error();

    std::vector<std::string> ancestors = std::move(*manifest->ancestors);
    const bool has_rival = !manifest->rivals.empty();
    Slot slot = slot_of(store, target->id.folder, *version, std::move(*manifest));
    slot.info.has_rival = has_rival;
    if (has_rival) slot.info.id.rival = slot.info.version;
    go_on_from(store, request, step, slot, std::move(ancestors));
    put_away_ancestors(store, *version);
    remove_needless_spares(store);
    if (progress) progress(1);
    return slot;
}

} // namespace

SaveRequest::SaveRequest(SlotMemory& memory, std::optional<SlotId> slot, SlotMetadata described, SlotChanges files)
    : id(std::move(slot)), metadata(std::move(described)), changes(std::move(files)), play(memory.play()) {
    if (metadata.saved_at == std::chrono::system_clock::time_point())
        metadata.saved_at = std::chrono::system_clock::now();
    if (id && metadata.playthrough.empty()) metadata.playthrough = id->playthrough;
    if (!changes.base) return;

    // A game may have assigned the metadata as a whole.
    const SlotMetadata inherited = changes.base->chain->inherited_metadata();
    if (metadata.playthrough.empty()) metadata.playthrough = inherited.playthrough;
    if (metadata.schema_version == 0) metadata.schema_version = inherited.schema_version;
    memory.pin(changes.base);
    place_in_chain = changes.base->chain->take_place(changes, metadata);
}

SaveRequest::~SaveRequest() {
    if (changes.base) changes.base->chain->leave_place(place_in_chain);
}

Result<Slot> save(const Store& store, const SaveRequest& request, const Progress& progress) {
    const Status valid = request.changes.status.and_then(
        [&] { return request.id ? check_id(*request.id, request.metadata.playthrough) : Status(); });
    if (!valid) return valid.error();
    if (!request.changes.base) return save_step(store, request, {.changes = request.changes}, progress);
    Chain::Step step = request.changes.base->chain->step_for(request.place_in_chain);
    step.origin = request.changes.base->version;
    return save_step(store, request, step, progress);
}

} // namespace cairn::detail::slots

namespace cairn {

Result<Slot> SaveSlots::save(const SlotId& id, const SlotContents& contents, const Progress& progress) const {
    return detail::slots::save(store(), {*memory_, id, contents.metadata, contents.changes_}, progress);
}

Result<Slot> SaveSlots::autosave(const SlotContents& contents, const Progress& progress) const {
    return detail::slots::save(store(), {*memory_, std::nullopt, contents.metadata, contents.changes_}, progress);
}

Result<Slot> SaveSlots::import_slot(const SlotContents& contents, const SlotId& id) const {
    detail::slots::SaveRequest request(*memory_, id, contents.metadata, contents.changes_);
    request.kind = detail::slots::SaveKind::imported;
    return detail::slots::save(store(), request, {});
}

} // namespace cairn
