#include <cairn/path.hpp>

#include "content/data_name.hpp"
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

class Search {
public:
    enum class Goal : std::uint8_t { file, folders };

    Search(const SaveDirectory& save, const Directories& where, Parts parts, Goal goal)
        : save_(save), where_(where), disk_(platform::or_native(where.file_system)), parts_(parts), goal_(goal) {}

    /// Matches in order, until there are `enough`.
    Result<std::vector<Match>> run(std::size_t enough) {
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
            return files->find(disk_, wanted).transform([&](const Match& match) { matches_.push_back(match); });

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
        const FileName exact = joined(directory, parts_);
        tried_ += (tried_.empty() ? "" : ", ") + exact.text();

        // Systems fold other letters each in their own way, so only an ASCII name may be left to them.
        Names found;
        if (goal_ == Goal::file && std::ranges::all_of(parts_, content::is_ascii) &&
            disk_.info(exact).value_or({}).kind == FileInfo::Kind::file) {
            matches_.push_back({exact, directory});
            return {};
        }
        if (Status walked = walk(directory, parts_, found); !walked) return walked;
        for (const FileName& name : found) {
            const Result<FileInfo> info = disk_.info(name);
            if (!info) return info.error();
            if (goal_ == Goal::file && info->kind != FileInfo::Kind::file) {
                return Error(ErrorCode::io, "matches, but is a folder, a device or a broken link")
                    .with_file(name.text());
            }
            if (goal_ == Goal::file || info->kind == FileInfo::Kind::folder) matches_.push_back({name, directory});
            if (goal_ == Goal::file) break;
        }
        return {};
    }

    /// Finds every spelling of `parts` below `folder`: the exact one first, then in byte order.
    Status walk(const FileName& folder, Parts parts, Names& found) {
        if (parts.empty()) {
            found.push_back(folder);
            return {};
        }
        Result<std::vector<std::string>> names = disk_.list(folder);
        if (!names) return names.error().code() == ErrorCode::not_found ? Status() : names.error();
        std::erase_if(*names, [&](const std::string& name) { return !content::is_same_name(name, parts[0]); });
        std::ranges::sort(*names, {}, [&](const std::string& name) { return std::pair(name != parts[0], name); });
        for (const std::string& name : *names) {
            if (Status walked = walk(folder / name, parts.subspan(1), found); !walked) return walked;
        }
        return {};
    }

    const SaveDirectory& save_;
    const Directories& where_;
    FileSystem& disk_;
    Parts parts_;
    Goal goal_;
    std::vector<Match> matches_;
    std::string tried_;
};

constexpr std::size_t all = ~std::size_t{0};

Result<std::vector<Match>> find_files(const SaveDirectory& save, const Directories& where, std::string_view name,
                                      std::size_t enough) {
    return content::split_file_name(name).and_then(
        [&](Parts parts) { return Search(save, where, parts, Search::Goal::file).run(enough); });
}

Result<Match> find_first(const SaveDirectory& save, const Directories& where, std::string_view name) {
    return find_files(save, where, name, 1).transform([](const std::vector<Match>& matches) {
        return matches.front();
    });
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
Status add_entries(FileSystem& disk, const Match& folder, const std::set<std::string>* only, Listing& listing) {
    Result<std::vector<std::string>> names = disk.list(folder.file);
    if (!names) return names.error();
    std::ranges::sort(*names);
    for (const std::string& name : *names) {
        const std::string key = content::folded(name);
        if (!is_listable(name) || (only != nullptr && !only->contains(key)) || listing.contains(key)) continue;
        const Result<FileInfo> info = disk.info(folder.file / name);
        if (!info && info.error().code() == ErrorCode::out_of_memory) return info.error();
        const FileInfo::Kind kind = info.value_or({}).kind;
        std::optional<Entry>& entry = listing[key];
        if (kind == FileInfo::Kind::file || kind == FileInfo::Kind::folder) {
            entry = Entry{name, kind == FileInfo::Kind::folder, {folder.file / name, folder.directory}};
        }
    }
    return {};
}

Result<std::vector<Entry>> list_unmoving(const Directories& where, std::string_view folder) {
    FileSystem& disk = platform::or_native(where.file_system);
    const Result<std::vector<std::string>> parts = content::split_data_name(folder);
    if (!parts) return parts.error();
    const Result<std::vector<Match>> folders = Search(where.save, where, *parts, Search::Goal::folders).run(all);
    if (!folders) return folders.error();

    const std::set<std::string> in_manifest =
        where.save.moves_to.empty() ? std::set<std::string>() : listed_in(where.save, *parts);
    Listing listing;
    for (const Match& match : *folders) {
        const Status added = add_entries(disk, match, is_in_slot(where, match) ? &in_manifest : nullptr, listing);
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

Result<Match> find(const Directories& where, std::string_view name) { return find_first(where.save, where, name); }

Result<std::vector<Match>> find_all(const Directories& where, std::string_view name) {
    return find_files(where.save, where, name, all);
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
    return find().and_then([&](const path::Match& match) {
        return disk.open(match.file).or_else([&](const Error& error) -> Result<std::unique_ptr<ByteSource>> {
            const bool may_have_moved = error.code() == ErrorCode::not_found && !save.moves_to.empty();
            if (!may_have_moved) return error;
            return find().and_then([&](const path::Match& moved) { return disk.open(moved.file); });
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
