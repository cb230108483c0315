#include "slots/versions/play.hpp"

#include "slots/versions/catalog.hpp"
#include "slots/versions/memory.hpp"
#include "slots/versions/version_folder.hpp"

namespace cairn::detail::slots {

namespace {

std::vector<Version> live_versions(const Store& store) { return survey(store, {Area::slots}).value_or({}).versions; }

/// Releases before 2.0.0 didn't record what a save knew.
bool has_record(const Result<Manifest>& manifest) { return manifest && manifest->ancestors; }

} // namespace

void Play::look_around(const Store& store) {
    std::unique_lock lock(mutex_);
    if (has_looked_around_) return;
    lock.unlock();
    std::set<NameHash> present;
    for (const Version& version : live_versions(store)) {
        const FileInfo manifest = store.disk.info(store.path(version) / manifest_name).value_or({});
        if (manifest.kind == FileInfo::Kind::file) present.insert(hash_of_name(version.name.text));
    }
    lock.lock();
    if (!std::exchange(has_looked_around_, true)) seen_.merge(present);
}

std::shared_ptr<Play> Play::after_load(const Store& store, const VersionName& head,
                                       const Result<Manifest>& manifest) const {
    auto next = std::make_shared<Play>();
    std::unique_lock lock(mutex_);
    next->has_looked_around_ = has_looked_around_;
    // The load may be of a profile, or a preview, so the game may still go on from what it loaded before.
    next->seen_ = seen_;
    next->concurrent_ = concurrent_;
    lock.unlock();
    next->seen_.insert(hash_of_name(head.text));
    if (!has_record(manifest)) return next;

    next->seen_.insert(manifest->known.begin(), manifest->known.end());
    for (const Version& other : live_versions(store)) {
        if (other.name == head || manifest->knew(other.name)) continue;
        const Result<Manifest> theirs =
            VersionFolder(store, other.folder, other).read_manifest(store.disk, store.options.limits);
        if (has_record(theirs) && !theirs->knew(head)) next->concurrent_.insert(other.name.text);
    }
    return next;
}

bool Play::is_in_timeline(const Store& store, const std::string& version) const {
    std::unique_lock lock(mutex_);
    if (concurrent_.contains(version)) return false;
    const bool is_seen = seen_.contains(hash_of_name(version));
    lock.unlock();
    return (is_seen && !store.memory->was_damaged(version)) || store.was_saved_here(version);
}

void Play::follow(const std::string& id, std::vector<std::string> line) {
    const std::lock_guard lock(mutex_);
    if (!line.empty()) {
        seen_.insert(hash_of_name(line.front()));
        concurrent_.erase(line.front());
    }
    lines_[id] = std::move(line);
}

std::vector<std::string> Play::followed(const std::string& id) const {
    const std::lock_guard lock(mutex_);
    const auto found = lines_.find(id);
    return found != lines_.end() ? found->second : std::vector<std::string>();
}

} // namespace cairn::detail::slots
