#include <cairn/path.hpp>

#include "content/data_name.hpp"
#include "content/mount.hpp"
#include "content/saved_files.hpp"
#include "core/text.hpp"
#include "platform/files.hpp"

#include <algorithm>
#include <set>

namespace cairn::path {
namespace {

using Parts = std::span<const std::string>;
using Names = std::vector<FileName>;
using content::missing_from_slot;

FileName joined(FileName name, Parts parts) {
    for (const std::string& part : parts) name = name / part;
    return name;
}

/// A file or a folder in a root. A file that a slot found by itself has no root.
struct Found {
    Match match;
    std::shared_ptr<Root> root{};
    std::string stored_name{};
};

class Search {
public:
    enum class Goal : std::uint8_t { file, folders };

    Search(const SaveDirectory& save, const Directories& where, Parts parts, Goal goal)
        : save_(save), where_(where), disk_(platform::or_native(where.file_system)), parts_(parts), goal_(goal) {}

    /// Matches in order, until there are `enough`.
    Result<std::vector<Found>> run(std::size_t enough) {
        Status status = search_save();
        Names others{where_.user};
        others.insert(others.end(), where_.addons.begin(), where_.addons.end());
        others.push_back(where_.game);
        for (const FileName& directory : others) {
            if (status && matches_.size() < enough) status = search(directory);
        }
        if (!status) return status.error();
        if (!matches_.empty()) return matches_;
        return Error(ErrorCode::not_found,
                     tried_.empty() ? "not found, as no directory is given" : "not found; tried " + tried_)
            .with_file(joined({}, parts_).text());
    }

private:
    Status search_save() {
        if (save_.moves_to.empty()) return search(save_.directory);
        const std::string wanted = joined({}, parts_).text();
        if (goal_ == Goal::file && !slot_lists(wanted)) {
            tried_ = joined(save_.directory, parts_).text();
            return {};
        }
        if (const detail::SavedFiles* files = detail::SlotAccess::files_of(save_); files && goal_ == Goal::file)
            return files->find(disk_, wanted).transform([&](const Match& match) { matches_.push_back({match}); });

        // A save may move the slot at any moment, so a miss counts only if the directory is still there afterwards.
        for (const FileName& directory : {save_.directory, save_.moves_to}) {
            Status searched = search(directory);
            if (matches_.empty()) {
                const Result<FileInfo> info = disk_.info(directory);
                if (!info) return info.error();
                if (info->kind != FileInfo::Kind::folder) continue;
            }
            if (!searched || !matches_.empty() || goal_ != Goal::file) return searched;
            return missing_from_slot(directory / wanted);
        }
        return content::slot_is_gone(save_.directory);
    }

    [[nodiscard]] bool slot_lists(const std::string& name) const {
        if (const detail::SavedFiles* files = detail::SlotAccess::files_of(save_)) return files->contains(name);
        return std::ranges::any_of(save_.listed,
                                   [&](const std::string& listed) { return content::is_same_name(listed, name); });
    }

    Status search(const FileName& directory) {
        if (directory.empty()) return {};
        tried_ += (tried_.empty() ? "" : ", ") + joined(directory, parts_).text();
        const Result<content::Mount> mount = mounter_.mount(directory);
        if (!mount) return mount.error();
        const std::size_t earlier = matches_.size();
        for (const std::string& top : mount->tops) {
            if (goal_ == Goal::file && matches_.size() != earlier) break;
            if (Status searched = search(*mount, top); !searched) return searched;
        }
        return {};
    }

    Status search(const content::Mount& mount, const std::string& top) {
        Root& root = *mount.root;
        const std::string exact = joined(top, parts_).text();
        // Systems fold other letters each in their own way, so only an ASCII name may be left to them.
        if (goal_ == Goal::file && std::ranges::all_of(parts_, content::is_ascii) &&
            root.info(exact).value_or({}).kind == FileInfo::Kind::file) {
            matches_.push_back({mount.match(exact), mount.root, exact});
            return {};
        }
        std::vector<std::string> found;
        if (Status walked = walk(root, top, parts_, found); !walked) return walked;
        for (const std::string& name : found) {
            const Result<FileInfo> info = root.info(name);
            if (!info) return info.error();
            if (goal_ == Goal::file && info->kind != FileInfo::Kind::file)
                return content::is_no_file(mount.match(name).file);
            if (goal_ == Goal::file || info->kind == FileInfo::Kind::folder)
                matches_.push_back({mount.match(name), mount.root, name});
            if (goal_ == Goal::file) break;
        }
        return {};
    }

    /// Finds every spelling of `parts` below `folder`: the exact one first, then in byte order.
    static Status walk(Root& root, const std::string& folder, Parts parts, std::vector<std::string>& found) {
        if (parts.empty()) {
            found.push_back(folder);
            return {};
        }
        Result<std::vector<std::string>> names = root.list(folder);
        if (!names) return names.error().code() == ErrorCode::not_found ? Status() : names.error();
        std::erase_if(*names, [&](const std::string& name) { return !content::is_same_name(name, parts[0]); });
        std::ranges::sort(*names, {}, [&](const std::string& name) { return std::pair(name != parts[0], name); });
        for (const std::string& name : *names) {
            if (Status walked = walk(root, content::name_in(folder, name), parts.subspan(1), found); !walked)
                return walked;
        }
        return {};
    }

    const SaveDirectory& save_;
    const Directories& where_;
    FileSystem& disk_;
    content::Mounter mounter_{where_};
    Parts parts_;
    Goal goal_;
    std::vector<Found> matches_;
    std::string tried_;
};

constexpr std::size_t all = ~std::size_t{0};

Result<std::vector<Found>> find_files(const SaveDirectory& save, const Directories& where, std::string_view name,
                                      std::size_t enough) {
    return content::split_file_name(name).and_then(
        [&](Parts parts) { return Search(save, where, parts, Search::Goal::file).run(enough); });
}

Result<Found> find_first(const SaveDirectory& save, const Directories& where, std::string_view name) {
    return find_files(save, where, name, 1).transform([](const std::vector<Found>& found) { return found.front(); });
}

/// Whether a name that the disk lists can be asked for, and isn't hidden.
bool is_listable(const std::string& name) { return !name.starts_with('.') && content::check_folder_name(name); }

/// What a slot's manifest has in one folder: the folded name of each file and each folder.
std::set<std::string> listed_in(const SaveDirectory& slot, Parts folder) {
    std::set<std::string> names;
    for (const std::string& file : slot.listed) {
        const std::vector<std::string> parts = content::split_data_name(file).value_or({});
        if (parts.size() > folder.size() &&
            std::ranges::equal(Parts(parts).first(folder.size()), folder, content::is_same_name) &&
            is_listable(parts[folder.size()])) {
            names.insert(content::folded(parts[folder.size()]));
        }
    }
    return names;
}

bool is_in_slot(const Directories& where, const Match& match) {
    return !where.save.moves_to.empty() &&
           (match.directory == where.save.directory || match.directory == where.save.moves_to);
}

/// By folded name. A name is empty where its winner is no file or folder, which `find` refuses.
using Listing = std::map<std::string, std::optional<Entry>>;

/// Adds the names in `folder` that aren't taken. `only`, if given, has the names that count.
Status add_entries(const Found& folder, const std::set<std::string>* only, Listing& listing) {
    Result<std::vector<std::string>> names = folder.root->list(folder.stored_name);
    if (!names) return names.error();
    std::ranges::sort(*names);
    for (const std::string& name : *names) {
        const std::string key = content::folded(name);
        if (!is_listable(name) || (only != nullptr && !only->contains(key)) || listing.contains(key)) continue;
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

Result<std::vector<Entry>> list_unmoving(const Directories& where, std::string_view folder) {
    const Result<std::vector<std::string>> parts = content::split_data_name(folder);
    if (!parts) return parts.error();
    const Result<std::vector<Found>> folders = Search(where.save, where, *parts, Search::Goal::folders).run(all);
    if (!folders) return folders.error();

    const std::set<std::string> in_manifest =
        where.save.moves_to.empty() ? std::set<std::string>() : listed_in(where.save, *parts);
    Listing listing;
    for (const Found& found : *folders) {
        const Status added = add_entries(found, is_in_slot(where, found.match) ? &in_manifest : nullptr, listing);
        if (!added) return added.error();
    }
    for (const std::string& name : in_manifest) {
        const std::optional<Entry>& entry = listing[name];
        if (!entry || !is_in_slot(where, entry->match))
            return missing_from_slot(joined(where.save.directory, *parts) / name);
    }
    std::vector<Entry> entries;
    for (auto& [name, entry] : listing) {
        if (entry) entries.push_back(std::move(*entry));
    }
    return entries;
}

} // namespace

Result<Match> find(const Directories& where, std::string_view name) {
    return find_first(where.save, where, name).transform([](const Found& found) { return found.match; });
}

Result<std::vector<Match>> find_all(const Directories& where, std::string_view name) {
    return find_files(where.save, where, name, all).transform([](const std::vector<Found>& files) {
        std::vector<Match> matches;
        matches.reserve(files.size());
        for (const Found& file : files) matches.push_back(file.match);
        return matches;
    });
}

Result<std::unique_ptr<ByteSource>> open(const Directories& where, std::string_view name) {
    return content::open(where.save, where, name);
}

Result<Block> load(const Directories& where, std::string_view name, const LoadOptions& options) {
    return open(where, name).and_then([&](const std::unique_ptr<ByteSource>& source) {
        return cairn::load(*source, options);
    });
}

Result<std::vector<Entry>> list(const Directories& where, std::string_view folder) {
    if (where.save.moves_to.empty()) return list_unmoving(where, folder);
    const detail::SavedFiles* files = detail::SlotAccess::files_of(where.save);
    // A save may move the slot at any moment, so a listing counts only if the directory is still there afterwards.
    Directories in_one_place = where;
    for (const FileName& place :
         files != nullptr ? files->places() : Names{where.save.directory, where.save.moves_to}) {
        in_one_place.save.directory = place;
        in_one_place.save.moves_to = place;
        Result<std::vector<Entry>> entries = list_unmoving(in_one_place, folder);
        const Result<FileInfo> info = platform::or_native(where.file_system).info(place);
        if (!info) return info.error();
        if (info->kind == FileInfo::Kind::folder) return entries;
    }
    return content::slot_is_gone(where.save.directory);
}

} // namespace cairn::path

namespace cairn::content {

Result<std::unique_ptr<ByteSource>> open(const path::SaveDirectory& save, const path::Directories& others,
                                         std::string_view name) {
    FileSystem& disk = platform::or_native(others.file_system);
    if (const detail::SavedFiles* files = detail::SlotAccess::files_of(save)) {
        const Result<std::string> wanted = normalised_file_name(name);
        if (wanted && files->contains(*wanted)) return files->open(disk, *wanted);
    }
    const auto find = [&] { return path::find_first(save, others, name); };
    const auto open_found = [](const path::Found& file) { return file.root->open(file.stored_name); };
    return find().and_then([&](const path::Found& file) {
        return open_found(file).or_else([&](const Error& error) -> Result<std::unique_ptr<ByteSource>> {
            const bool may_have_moved = error.code() == ErrorCode::not_found && !save.moves_to.empty();
            if (!may_have_moved) return error;
            return find().and_then(open_found);
        });
    });
}

Error missing_from_slot(const FileName& file) {
    return Error(ErrorCode::damaged, "the slot is damaged: this file is missing").with_file(file.text());
}

Error slot_is_gone(const FileName& directory) {
    return Error(ErrorCode::io, "this version of the slot is gone; use the slot that the latest save returned")
        .with_file(directory.text());
}

} // namespace cairn::content
