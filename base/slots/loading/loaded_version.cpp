#include "slots/loading/loaded_version.hpp"

#include "content/data_name.hpp"
#include "slots/saving/chain.hpp"
#include "slots/versions/rules.hpp"

#include <algorithm>

namespace cairn::detail::slots {

namespace {

/// Sync deletes a version file by file, so one that is missing may be the first to go.
bool may_be_gone(const Error& error) { return error.code() == ErrorCode::not_found || is_damage(error); }

} // namespace

LoadedVersion::LoadedVersion(const Store& store, std::string id, const Version& version, std::vector<ListedFile> files)
    : id_(std::move(id)), version_(version.name.text), folder_(store, id_, version),
      directory_(folder_.path() / files_folder), files_(std::move(files)), memory_(store.memory), disk_(store.disk),
      saves_(store.folder) {
    index_.reserve(files_.size());
    for (std::size_t position = 0; position < files_.size(); ++position)
        index_.emplace(content::folded(files_[position].name), position);
}

std::shared_ptr<const LoadedVersion> LoadedVersion::of(const Slot& slot) {
    return std::static_pointer_cast<const LoadedVersion>(SlotAccess::share_files(slot));
}

std::vector<std::string> LoadedVersion::names() const {
    std::vector<std::string> all;
    all.reserve(files_.size());
    for (const ListedFile& file : files_) all.push_back(file.name);
    return all;
}

bool LoadedVersion::is_gone() const {
    return std::ranges::all_of(folder_.places(),
                               [&](const FileName& place) { return !holds_files(disk_, place).value_or(true); });
}

Result<Checked> LoadedVersion::check(FileSystem& disk, const ListedFile& file, Reread reread) const {
    return folder_.check(disk, file, reread, {}).or_else([&](const Error& error) -> Result<Checked> {
        if (may_be_gone(error) && folder_.has_good_spare(disk, file)) return Checked{Checked::Copy::spare};
        return explained(error);
    });
}

Result<path::Match> LoadedVersion::find(FileSystem& disk, const std::string& name) const {
    const ListedFile& file = *lookup(name);
    return check(disk, file, Reread::marked).transform([&](const Checked& checked) {
        const FileName directory = folder_.path() / files_folder;
        const bool is_spare = checked.copy == Checked::Copy::spare;
        return path::Match{is_spare ? folder_.spare_of(file) : directory / file.name, directory};
    });
}

Result<std::unique_ptr<ByteSource>> LoadedVersion::open(FileSystem& disk, const std::string& name) const {
    const ListedFile& file = *lookup(name);
    Result<std::unique_ptr<ByteSource>> source = folder_.open(disk, file);
    if (source || !may_be_gone(source.error())) return source;
    if (folder_.has_good_spare(disk, file)) source = disk.open(folder_.spare_of(file));
    return std::move(source).transform_error([&](const Error& error) { return explained(error); });
}

Error LoadedVersion::explained(const Error& error) const {
    return error.code() == ErrorCode::not_found ? content::slot_is_gone(directory_) : error;
}

const ListedFile* LoadedVersion::lookup(const std::string& name) const {
    const ListedFile* found = nullptr;
    const auto [first, last] = index_.equal_range(content::folded(name));
    for (auto entry = first; entry != last; ++entry) {
        if (found == nullptr || files_[entry->second].name == name) found = &files_[entry->second];
    }
    return found;
}

Manifest stand_in_manifest(const std::string& id, const Version& version) {
    return {.metadata = {.title = id, .saved_at = time_point_of(version.name.time)}};
}

SlotInfo info_of(const std::string& id, const Version& version, const Manifest& manifest) {
    SlotInfo info{.metadata = manifest.metadata, .version = version.name.text};
    if (version.title) info.metadata.title = *version.title;
    info.id = {id, info.metadata.title};
    if (info.id.kind() != SlotId::Kind::named) info.id.playthrough = info.metadata.playthrough;
    info.files.reserve(manifest.files.size());
    for (const ListedFile& file : manifest.files) info.files.push_back(file.name);
    return info;
}

Slot slot_of(const Store& store, const std::string& id, const Version& version, Manifest manifest) {
    Slot slot;
    slot.info = info_of(id, version, manifest);
    slot.file_system = store.options.file_system;
    auto loaded = std::make_shared<LoadedVersion>(store, id, version, std::move(manifest.files));
    slot.directory = loaded->directory();
    Chain::attach(slot, std::make_shared<Chain>(loaded, slot.info.metadata), 0);
    SlotAccess::set_files(slot, std::move(loaded));
    return slot;
}

} // namespace cairn::detail::slots
