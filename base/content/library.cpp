#include "content/library.hpp"

#include "content/data_name.hpp"
#include "content/saved_files.hpp"
#include "content/useless_files.hpp"
#include "core/error.hpp"
#include "platform/files.hpp"

namespace cairn::content {
namespace {

/// The same for `mod`, `./mod` and `mod/`.
std::string plain_spelling(const FileName& directory) {
    std::string name;
    for (const std::string_view part : parts_of(directory.text())) name = name_in(name, part);
    return name;
}

/// Empty for a file system that has no working directory.
FileName working_directory_of(FileSystem& disk) {
    const FileName here = disk.absolute_name(".");
    if (here == ".") return {};
    return here.leaf() == "." ? here.parent() : here;
}

} // namespace

Result<std::string> key_of_file(std::string_view name) { return normalised_file_name(name).transform(folded); }

Status check_is_file(const Holding& holding) {
    return holding.info.kind == FileInfo::Kind::file ? Status() : is_no_file(holding.match().file);
}

Library::Library(const path::Directories& all, ContentOptions content_options)
    : where(all), options(std::move(content_options)), index(where.limits),
      directories{{where.save.directory}, {where.user}},
      working_directory_(working_directory_of(platform::or_native(where.file_system))) {
    for (const FileName& addon : where.addons) directories.push_back({addon});
    directories.push_back({where.game});
}

Status Library::open_all() {
    Mounter shared = mounter();
    std::set<std::string> places;
    for (std::size_t rank = 0; rank < directories.size(); ++rank) {
        FileName& name = directories[rank].name;
        const bool is_repeated =
            rank != save_rank && !name.empty() && !places.insert(plain_spelling(working_directory_ / name)).second;
        if (is_repeated) {
            // Its patches would apply twice.
            notify({NoticeCode::left_out, "is on the search path twice, and counts only the first time", name.text()});
            name = {};
        }
        if (Status opened = open(rank, shared); !opened) return opened;
        if (rank > user_rank && !name.empty() && directories[rank].mount->kind == Mount::Kind::missing)
            notify({NoticeCode::left_out, "doesn't exist, so it is left out", name.text()});
        if (directories[rank].mount->kind == Mount::Kind::offline)
            notify({NoticeCode::left_out, "is on a drive or a share that is offline, so it is left out", name.text()});
    }
    index.take_new_folders();
    for (const Notice& notice : find_useless_files(*this)) notify(notice);
    return {};
}

Status Library::reopen(std::size_t rank) {
    Mounter own = mounter();
    Status opened = open(rank, own);
    const auto may_pass = [](ErrorCode code) {
        return code == ErrorCode::busy || code == ErrorCode::io || code == ErrorCode::out_of_memory;
    };
    if (!opened && may_pass(opened.error().code())) directories[rank].info = {};
    return opened;
}

Status Library::open(std::size_t rank, Mounter& with) {
    Directory& directory = directories[rank];
    Result<Mount> opened = Mount{.kind = Mount::Kind::missing};
    if (rank == save_rank && detail::SlotAccess::files_of(where.save) != nullptr) {
        opened = Mount{directory.name, make_slot_root(where.save, where.file_system), Mount::Kind::slot};
    } else if (!directory.name.empty()) {
        directory.info = with.info(directory.name).value_or({});
        opened = with.mount(directory.name);
    }
    if (!opened) return opened.error();
    if (opened->kind == Mount::Kind::other_file)
        return Error(ErrorCode::other_format, "wanted a folder or a zip archive, found another file")
            .with_file(directory.name.text());
    if (opened->kind == Mount::Kind::missing) opened->tops.clear();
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
        if (top.mount.get() == last) continue;
        last = top.mount.get();
        searched += (searched.empty() ? "" : ", ") + top.mount->directory.text();
    }
    return Error(ErrorCode::not_found,
                 searched.empty() ? "not found, as no directory exists" : "not found in " + searched)
        .with_file(std::string(name));
}

void Library::notify(const Notice& notice) const { core::notify(options.notices, notice); }

} // namespace cairn::content
