#include "slots/versions/play.hpp"

#include "slots/versions/catalog.hpp"
#include "slots/versions/manifest.hpp"

namespace cairn::detail::slots {

void Play::look_around(const Store& store) {
    std::unique_lock lock(mutex_);
    if (seen_) return;
    lock.unlock();
    const Survey found = survey(store, {Area::slots}).value_or({});
    std::set<std::string> seen;
    for (const Version& version : found.versions) {
        const FileInfo manifest = store.disk.info(store.path(version) / manifest_name).value_or({});
        if (manifest.kind == FileInfo::Kind::file) seen.insert(version.name.text);
    }
    lock.lock();
    if (!seen_) seen_ = std::move(seen);
}

bool Play::has_seen(const std::string& version) const {
    const std::lock_guard lock(mutex_);
    return seen_ && seen_->contains(version);
}

void Play::follow(const std::string& id, std::vector<std::string> line) {
    const std::lock_guard lock(mutex_);
    lines_[id] = std::move(line);
}

std::vector<std::string> Play::followed(const std::string& id) const {
    const std::lock_guard lock(mutex_);
    const auto found = lines_.find(id);
    return found != lines_.end() ? found->second : std::vector<std::string>();
}

} // namespace cairn::detail::slots
