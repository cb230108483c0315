#include "content/library.hpp"

#include "content/data_name.hpp"
#include "content/slot_root.hpp"
#include "platform/files.hpp"

#include <algorithm>

namespace cairn::content {

Result<std::string> key_of_file(std::string_view name) { return normalised_file_name(name).transform(folded); }

Status check_is_file(const Holding& holding) {
    return holding.info.kind == FileInfo::Kind::file ? Status() : is_no_file(holding.match().file);
}

Library::Library(const path::Directories& all, ContentOptions content_options)
    : where(all), options(std::move(content_options)), index(where.limits),
      directories{{where.save.directory}, {where.user}},
      working_directory_(platform::or_native(where.file_system).absolute_name(".")) {
    if (working_directory_.leaf() == ".")
        working_directory_ = working_directory_ == "." ? FileName() : working_directory_.parent();
    for (const FileName& addon : where.addons) directories.push_back({addon});
    directories.push_back({where.game});
}

Status Library::open_all() {
    Mounter shared = mounter();
    for (std::size_t rank = 0; rank < directories.size(); ++rank) {
        const FileName& name = directories[rank].name;
        const auto is_same = [&](const Directory& lower) { return lower.name == name; };
        if (is_addon(rank) && !name.empty() && std::ranges::any_of(std::span(directories).subspan(rank + 1), is_same))
            return Error(ErrorCode::invalid, "is on the search path twice, so its patches would apply twice")
                .with_file(name.text());
        if (Status opened = open(rank, shared); !opened) return opened;
        if (rank > user_rank && !name.empty() && directories[rank].mount->kind == Mount::Kind::missing)
            notify({NoticeCode::left_out, "doesn't exist, so it is left out", name.text()});
    }
    if (options.notices) note_useless_files();
    return {};
}

Status Library::reopen(std::size_t rank) {
    Mounter own = mounter();
    return open(rank, own);
}

Status Library::open(std::size_t rank, Mounter& with) {
    Directory& directory = directories[rank];
    Result<Mount> opened = Mount{.kind = Mount::Kind::missing, .tops = {}};
    if (rank == save_rank && !where.save.moves_to.empty()) {
        opened = Mount{directory.name, make_slot_root(where.save, where.file_system), Mount::Kind::slot};
    } else if (!directory.name.empty()) {
        directory.info = with.info(directory.name).value_or({});
        opened = with.mount(directory.name);
    }
    if (!opened) return opened.error();
    if (opened->kind == Mount::Kind::other_file)
        return Error(ErrorCode::wrong_type, "wanted a folder or a zip archive, found another file")
            .with_file(directory.name.text());
    const auto mount = std::make_shared<const Mount>(std::move(*opened));
    return index.set_root(rank, mount).transform([&] { directory.mount = mount; });
}

Status Library::set_save(const path::SaveDirectory& save) {
    const path::SaveDirectory earlier_save = std::exchange(where.save, save);
    const Directory earlier = std::exchange(directories[save_rank], {save.directory});
    Status opened = reopen(save_rank);
    if (opened) return opened;
    where.save = earlier_save;
    directories[save_rank] = earlier;
    return opened;
}

bool Library::needs_reopening(std::size_t rank) const {
    const Directory& directory = directories[rank];
    const Mount::Kind kind = directory.mount->kind;
    if (directory.name.empty() || kind == Mount::Kind::given || kind == Mount::Kind::slot) return false;
    const FileInfo now = mounter().info(directory.name).value_or(directory.info);
    return now.kind != directory.info.kind || (now.kind == FileInfo::Kind::file && now != directory.info);
}

Result<Holding> Library::find_file(std::string_view name) const {
    const Result<std::string> key = key_of_file(name);
    if (!key) return key.error();
    std::optional<Holding> winner = index.find(*key);
    if (!winner) return not_found(name);
    return check_is_file(*winner).transform([&] { return std::move(*winner); });
}

Error Library::not_found(std::string_view name) const {
    std::string searched;
    const Mount* last = nullptr;
    for (const Holding& top : index.find_all("")) {
        if (std::exchange(last, top.mount.get()) != top.mount.get())
            searched += (searched.empty() ? "" : ", ") + top.mount->directory.text();
    }
    return Error(ErrorCode::not_found,
                 searched.empty() ? "not found, as no directory exists" : "not found in " + searched)
        .with_file(std::string(name));
}

void Library::notify(const Notice& notice) const {
    if (options.notices) options.notices(notice);
}

void Library::note_useless_files() const {
    // By file, as an archive may have one under two names.
    std::map<std::string, Notice> notices;
    std::vector<std::pair<std::string, std::string>> patches;
    index.for_each([&](const std::string& key, std::span<const Holding> holdings) {
        for (std::size_t position = 0; position < holdings.size(); ++position) {
            const Holding& holding = holdings[position];
            if (holding.info.kind != FileInfo::Kind::file) continue;
            if (const std::optional<std::string_view> target = patched_name(key))
                patches.emplace_back(*target, holding.match().file.text());
            if (position == 0 || holdings[position - 1].rank != holding.rank) continue;
            const std::string file = holding.match().file.text();
            notices[file] = {NoticeCode::hidden,
                             "has no effect, as " + holdings[position - 1].match().file.text() + " has the same name",
                             file};
        }
    });
    std::set<std::string> useful;
    for (const auto& [target, file] : patches) {
        if (index.find(target)) useful.insert(file);
    }
    for (const auto& [target, file] : patches) {
        if (!useful.contains(file))
            notices[file] = {NoticeCode::unmatched,
                             "changes nothing, as no directory has the file that it is named after", file};
    }
    for (const auto& [file, notice] : notices) notify(notice);
}

} // namespace cairn::content
