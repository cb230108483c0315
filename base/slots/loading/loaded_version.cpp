#include "slots/loading/loaded_version.hpp"

#include "content/data_name.hpp"

namespace cairn::detail::slots {

LoadedVersion::LoadedVersion(const Store& store, std::string id, const Version& version, std::vector<ListedFile> files)
    : id_(std::move(id)), version_(version.name.text), folder_(store, id_, version),
      directory_(folder_.path() / files_folder), files_(std::move(files)), memory_(store.memory) {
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

std::vector<FileName> LoadedVersion::places() const {
    std::vector<FileName> directories = folder_.places();
    for (FileName& directory : directories) directory = directory / files_folder;
    return directories;
}

Result<path::Match> LoadedVersion::find(FileSystem& disk, const std::string& name) const {
    const ListedFile& file = *lookup(name);
    if (const auto stamp = folder_.check(disk, file, Reread::marked, {}); !stamp) return explained(stamp.error());
    const FileName directory = folder_.path() / files_folder;
    return path::Match{directory / file.name, directory};
}

Result<std::unique_ptr<ByteSource>> LoadedVersion::open(FileSystem& disk, const std::string& name) const {
    return folder_.open(disk, *lookup(name)).transform_error([&](const Error& error) { return explained(error); });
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
    SlotAccess::set_files(slot, std::move(loaded));
    return slot;
}

} // namespace cairn::detail::slots
