#include "content/library.hpp"

#include "content/addons/addon_manifest.hpp"
#include "content/addons/load_order.hpp"
#include "content/saved_files.hpp"
#include "core/error.hpp"
#include "platform/files.hpp"

// Opening the roots of a search path.
namespace cairn::content {
namespace {

/// The same for `mod`, `./mod` and `mod/`.
std::string plain_spelling(const FileName& directory) {
    std::string name;
    for (const std::string_view part : parts_of(directory.text())) name = name_in(name, part);
    return name;
}

/// Empty for a file system that has no working directory.
FileName working_directory_of(const path::Directories& where) {
    const FileName here = platform::or_native(where.file_system).absolute_name(".");
    if (here == ".") return {};
    return here.leaf() == "." ? here.parent() : here;
}

} // namespace

Library::Library(const path::Directories& all, ContentOptions content_options)
    : where(all), options(std::move(content_options)), directories_{{where.save.directory}, {where.user}} {
    for (const FileName& addon : where.addons) directories_.push_back({addon});
    directories_.push_back({where.game});
}

Status Library::open_indexed() {
    working_directory_ = working_directory_of(where);
    index.emplace(where.limits);
    return open_for_loading().transform([&] { index->take_new_folders(); });
}

Status Library::open_for_lookup() {
    Mounter shared = mounter();
    for (std::size_t rank = 0; rank < directories_.size(); ++rank) {
        Status opened = mount(rank, shared).and_then([&](const auto& mounted) { return use(rank, mounted); });
        if (!opened) return opened;
    }
    return {};
}

Status Library::open_for_loading() {
    leave_out_repeats();
    ManifestTable table;
    Mounter shared = mounter();
    for (std::size_t rank = 0; rank < directories_.size(); ++rank) {
        const Result<std::shared_ptr<const Mount>> mounted = mount(rank, shared);
        if (!mounted) return mounted.error();
        if (Status added = add_manifest(rank, **mounted, table); !added) return added;
        if (Status used = use(rank, *mounted); !used) return used;
        const Status exists = check_exists(**mounted);
        const bool is_expected = rank > user_rank || (*mounted)->kind == Mount::Kind::offline;
        if (!exists && is_expected && has_directory(rank))
            notify({NoticeCode::left_out, exists.error().cause() + ", so it is left out", exists.error().file()});
    }
    manifests_ = std::make_shared<const ManifestTable>(std::move(table));
    return check_order(manifests_->in_order(), manifests_->game);
}

// The patches of a directory that is there twice would apply twice.
void Library::leave_out_repeats() {
    const FileName here = working_directory_of(where);
    std::set<std::string> places;
    for (Directory& directory : std::span(directories_).subspan(user_rank)) {
        if (directory.name.empty() || places.insert(plain_spelling(here / directory.name)).second) continue;
        notify({NoticeCode::left_out, "is on the search path twice, and counts only the first time",
                directory.name.text()});
        directory.name = {};
    }
}

Result<std::shared_ptr<const Mount>> Library::mount(std::size_t rank, Mounter& with) {
    Directory& directory = directories_[rank];
    Result<Mount> opened = Mount{.kind = Mount::Kind::missing, .tops = {}};
    if (rank == save_rank && detail::SlotAccess::files_of(where.save) != nullptr) {
        opened = Mount{.directory = directory.name,
                       .root = make_slot_root(where.save, where.file_system),
                       .kind = Mount::Kind::slot,
                       .slot = detail::SlotAccess::share_files(where.save)};
    } else if (!directory.name.empty()) {
        if (index) directory.info = with.info(directory.name).value_or({});
        opened = with.mount(directory.name);
    }
    if (!opened) return opened.error();
    if (index && opened->kind == Mount::Kind::missing) opened->tops.clear();
    return std::make_shared<const Mount>(std::move(*opened));
}

Status Library::add_manifest(std::size_t rank, const Mount& mount, ManifestTable& table) const {
    Status exists = check_exists(mount);
    if (mount.kind == Mount::Kind::other_file) return exists;
    table.addons.erase(rank);
    if (!exists || rank <= user_rank) return {};
    const Addon addon = addon_in(mount);
    if (rank == game_rank()) {
        table.game = addon.has_manifest ? addon.manifest : AddonManifest();
    } else {
        table.addons[rank] = addon;
    }
    return addon.health;
}

Status Library::use(std::size_t rank, const std::shared_ptr<const Mount>& mount) {
    if (const Status listed = index ? index->set_root(rank, mount) : Status(); !listed)
        return mount->blame(listed.error());
    directories_[rank].mount = mount;
    return {};
}

Status Library::reopen(std::size_t rank) {
    Mounter own = mounter();
    ManifestTable table = *manifests_;
    Status opened = mount(rank, own).and_then([&](const std::shared_ptr<const Mount>& mounted) {
        return add_manifest(rank, *mounted, table)
            .and_then([&] { return check_order(table.in_order(), table.game); })
            .and_then([&] { return use(rank, mounted); });
    });
    const auto may_pass = [](ErrorCode code) {
        return code == ErrorCode::busy || code == ErrorCode::io || code == ErrorCode::out_of_memory;
    };
    if (!opened && may_pass(opened.error().code())) directories_[rank].info = {};
    const std::lock_guard lock(manifests_mutex_);
    if (opened && rank > user_rank) manifests_ = std::make_shared<const ManifestTable>(std::move(table));
    return opened;
}

Status Library::set_save(const path::SaveDirectory& save) {
    const path::SaveDirectory earlier_save = std::exchange(where.save, save);
    const Directory earlier = std::exchange(directories_[save_rank], {save.directory});
    Status opened = reopen(save_rank);
    if (opened) return opened;
    where.save = earlier_save;
    directories_[save_rank] = earlier;
    return opened;
}

bool Library::needs_reopening(std::size_t rank) const {
    const Directory& directory = directories_[rank];
    const Mount::Kind kind = directory.mount->kind;
    if (directory.name.empty() || kind == Mount::Kind::given || kind == Mount::Kind::slot) return false;
    const FileInfo now = mounter().info(directory.name).value_or(directory.info);
    return now.kind != directory.info.kind || (now.kind == FileInfo::Kind::file && now != directory.info);
}

std::shared_ptr<const ManifestTable> Library::manifests() const {
    const std::lock_guard lock(manifests_mutex_);
    return manifests_;
}

void Library::notify(const Notice& notice) const { core::notify(options.notices, notice); }

} // namespace cairn::content
