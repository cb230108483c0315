#include "slots/versions/history.hpp"

#include "slots/versions/catalog.hpp"
#include "slots/versions/rules.hpp"

#include <algorithm>
#include <numeric>

namespace cairn::detail::slots {

namespace {

Status check_at_a_glance(const Store& store, const VersionFolder& folder, Result<Manifest> manifest) {
    if (!manifest) return manifest.error();
    return folder.check_all(store.disk, manifest->files, Reread::marked)
        .transform([&](const std::vector<FileName>& mended) {
            for (const FileName& file : mended) store.report_mended(file);
        });
}

/// Whether each backup is an ancestor of a version in `slots/`, and times agree with numbers.
bool is_plain(const Lineage& lineage) {
    const auto number_of = [](const Relative& each) { return each.version.name.number; };
    return lineage.lines_of(lineage.heads()).size() == lineage.versions().size() &&
           std::ranges::is_sorted(lineage.versions(), std::greater(), number_of);
}

} // namespace

History::History(const Store& store, Listing listing)
    : store_(&store), listing_(std::move(listing)), lineage_(read_lineage()) {}

Result<History> History::read(const Store& store, const std::string& id) {
    return read_listing(store, id).transform([&](Listing listing) { return History(store, std::move(listing)); });
}

std::vector<Relative> History::one_copy_of_each() const {
    std::vector<Relative> relatives;
    for (const Version& version : listing_.versions) {
        if (relatives.empty() || relatives.back().version.name != version.name) {
            relatives.push_back({.version = version, .is_synced = version.area == Area::slots});
            continue;
        }
        // Sync may have delivered or deleted only a part of the copy in `slots/`.
        const VersionFolder first(*store_, listing_.id, relatives.back().version);
        const Status whole =
            check_at_a_glance(*store_, first, first.read_manifest(store_->disk, store_->options.limits));
        if (!whole && is_damage(whole.error())) relatives.back().version = version;
    }
    return relatives;
}

void History::read_ancestry(Relative& relative) {
    Result<Manifest> manifest =
        VersionFolder(*store_, listing_.id, relative.version).read_manifest(store_->disk, store_->options.limits);
    if (manifest) {
        relative.ancestry = manifest->ancestors ? Ancestry::recorded : Ancestry::by_number;
        if (manifest->ancestors) relative.ancestors = *manifest->ancestors;
        relative.is_timed_by_clock = !manifest->is_time_monotonic;
    } else {
        relative.ancestry = is_first_number(relative.version.name.number) ? Ancestry::recorded : Ancestry::unknown;
        relative.has_damaged_manifest = is_damage(manifest.error());
        if (manifest.error().code() == ErrorCode::not_found) is_stale_ = true;
    }
    // A later read that succeeds must not make up for one that left the order in doubt.
    if (relative.is_synced || !manifest) manifests_.emplace(relative.version.name.text, std::move(manifest));
}

Lineage History::read_lineage() {
    std::vector<Relative> relatives = one_copy_of_each();
    for (Relative& relative : relatives) {
        if (relative.is_synced) read_ancestry(relative);
    }
    if (Lineage lineage(relatives); is_plain(lineage)) return lineage;
    for (Relative& relative : relatives) {
        if (!relative.is_synced) read_ancestry(relative);
    }
    return Lineage(std::move(relatives));
}

Result<Manifest> History::manifest(std::size_t index) const {
    const auto found = manifests_.find(version(index).name.text);
    if (found != manifests_.end()) return found->second;
    return folder(index).read_manifest(store_->disk, store_->options.limits);
}

Status History::health(std::size_t index) const { return check_at_a_glance(*store_, folder(index), manifest(index)); }

std::vector<std::size_t> History::versions_for(const SlotId& id) const {
    if (!id.rival.empty()) {
        const std::optional<std::size_t> head = lineage_.head_after(id.rival);
        return head ? lineage_.lines_of({*head}) : std::vector<std::size_t>();
    }
    std::vector<std::size_t> all(lineage_.versions().size());
    std::iota(all.begin(), all.end(), std::size_t{0});
    return all;
}

} // namespace cairn::detail::slots
