#include <cairn/path.hpp>

#include "content/data_name.hpp"
#include "content/saved_files.hpp"
#include "content/search.hpp"
#include "platform/files.hpp"

#include <algorithm>
#include <map>
#include <set>

// Merges what all directories have in one folder.
namespace cairn::path {
namespace {

using Parts = std::span<const std::string>;

/// Whether a name that the disk lists can be asked for, and isn't hidden.
bool is_listable(const std::string& name) { return !name.starts_with('.') && content::check_folder_name(name); }

/// What a slot's manifest has in one folder: the folded name of each file and each folder.
std::set<std::string> listed_in(const detail::SavedFiles& slot, Parts folder) {
    std::set<std::string> names;
    for (const std::string& file : slot.names()) {
        const std::vector<std::string> parts = content::split_data_name(file).value_or({});
        const bool is_inside = parts.size() > folder.size() &&
                               std::ranges::equal(Parts(parts).first(folder.size()), folder, content::is_same_name);
        if (is_inside && is_listable(parts[folder.size()])) names.insert(content::folded(parts[folder.size()]));
    }
    return names;
}

/// By folded name. A name is empty where its winner is no file or folder, which `find` refuses.
using Listing = std::map<std::string, std::optional<Entry>>;

/// Adds the names in `folder` that aren't taken. `only`, if given, has the names that count.
Status add_entries(const content::SearchHit& folder, const std::set<std::string>* only, Listing& listing) {
    Result<std::vector<std::string>> names = folder.root->list(folder.stored_name);
    if (!names) return names.error();
    std::ranges::sort(*names);
    for (const std::string& name : *names) {
        const std::string key = content::folded(name);
        const bool counts = is_listable(name) && (only == nullptr || only->contains(key));
        if (!counts || listing.contains(key)) continue;
        const Result<FileInfo> info = folder.root->info(content::name_in(folder.stored_name, name));
        if (!info && info.error().code() == ErrorCode::out_of_memory) return info.error();
        const FileInfo::Kind kind = info.value_or({}).kind;
        std::optional<Entry>& entry = listing[key];
        if (kind == FileInfo::Kind::file || kind == FileInfo::Kind::folder) {
            entry = Entry{name, kind == FileInfo::Kind::folder, {folder.match.file / name, folder.match.directory}};
        }
    }
    return {};
}

/// `where.save` is a plain directory. If that holds a slot's files, `slot` lists them, and is otherwise null.
Result<std::vector<Entry>> list_unmoving(const Directories& where, const detail::SavedFiles* slot,
                                         std::string_view folder) {
    const Result<std::vector<std::string>> parts = content::split_data_name(folder);
    if (!parts) return parts.error();
    const Result<std::vector<content::SearchHit>> folders = content::find_folders(where, *parts);
    if (!folders) return folders.error();

    const std::set<std::string> in_manifest = slot != nullptr ? listed_in(*slot, *parts) : std::set<std::string>();
    const auto is_in_slot = [&](const Match& match) {
        return slot != nullptr && match.directory == where.save.directory;
    };
    Listing listing;
    for (const content::SearchHit& found : *folders) {
        const Status added = add_entries(found, is_in_slot(found.match) ? &in_manifest : nullptr, listing);
        if (!added) return added.error();
    }
    for (const std::string& name : in_manifest) {
        const std::optional<Entry>& entry = listing[name];
        if (!entry || !is_in_slot(entry->match))
            return content::missing_from_slot(content::with_parts(where.save.directory, *parts) / name);
    }
    std::vector<Entry> entries;
    for (auto& [name, entry] : listing) {
        if (entry) entries.push_back(std::move(*entry));
    }
    return entries;
}

} // namespace

Result<std::vector<Entry>> list(const Directories& where, std::string_view folder) {
    const detail::SavedFiles* slot = detail::SlotAccess::files_of(where.save);
    if (slot == nullptr) return list_unmoving(where, nullptr, folder);
    // A save may move the slot at any moment, so a listing counts only if the directory is still there afterwards.
    Directories in_one_place = where;
    for (const FileName& place : slot->places()) {
        in_one_place.save = place;
        Result<std::vector<Entry>> entries = list_unmoving(in_one_place, slot, folder);
        const Result<FileInfo> info = platform::or_native(where.file_system).info(place);
        if (!info) return info.error();
        if (info->kind == FileInfo::Kind::folder) return entries;
    }
    return content::slot_is_gone(where.save.directory);
}

} // namespace cairn::path
