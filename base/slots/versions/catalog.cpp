#include "slots/versions/catalog.hpp"

#include "content/data_name.hpp"
#include "platform/files.hpp"
#include "platform/temporary.hpp"
#include "slots/moving/moves.hpp"
#include "slots/versions/rules.hpp"
#include "slots/versions/work_name.hpp"

#include "slots/versions/version_folder.hpp"
#include <algorithm>
#include <set>

namespace cairn::detail::slots {
namespace {

template <class Read>
auto read_until_settled(const Store& store, Read read) -> decltype(read()) {
    auto earlier = read();
    for (int attempt = 0; earlier && attempt < most_attempts; ++attempt) {
        auto later = read();
        if (!later || *later == *earlier) return later;
        earlier = std::move(later);
    }
    return earlier ? keeps_changing(store) : earlier.error();
}

/// Lists `slots/` or a folder in it, which need not exist, unless it is on a disk that is unplugged.
Result<std::vector<std::string>> list_live(const Store& store, const FileName& folder) {
    Result<std::vector<std::string>> names = store.disk.list(folder);
    if (names || names.error().code() != ErrorCode::not_found) return names;
    return platform::check_no_broken_link(store.disk, folder).transform([] { return std::vector<std::string>(); });
}

/// Gives an empty value in place of an `io` error, which goes to `failure`.
template <class T>
Result<T> or_empty(Result<T> read, std::optional<Error>& failure) {
    if (read || read.error().code() != ErrorCode::io) return read;
    failure = read.error();
    return T();
}

/// A journal that is known to be there may say that any version is removed, so nothing can be loaded without it.
Result<Moves> read_moves_if_reachable(const Store& store, std::optional<Error>& failure) {
    Result<Moves> moves = read_moves(store);
    if (moves || has_journal(store)) return moves;
    return or_empty(std::move(moves), failure);
}

/// Adds those versions in the two folders of this name that belong to `slot`.
Status add_versions(const Store& store, const std::string& folder, const Moves& moves, Listing& slot) {
    const auto live = list_live(store, store.path(Area::slots, folder));
    if (!live) return live.error();
    const Result<std::vector<std::string>> kept =
        or_empty(platform::list_if_there(store.disk, store.path(Area::backups, folder)), slot.backups_failure);
    if (!kept) return kept.error();

    const std::vector<Hidden> hidden = hidden_among(*kept);
    for (const Area area : {Area::slots, Area::backups}) {
        for (const std::string& entry : area == Area::slots ? *live : *kept) {
            const std::optional<VersionName> name = VersionName::parse(entry);
            if (!name || std::ranges::count(hidden, Hidden{area, *name}) != 0) continue;
            const auto move = moves.find({folder, entry});
            const Destination destination = move != moves.end() ? move->second : Destination{folder};
            if (destination.owner != slot.id) continue;
            const Version version{*name, area, folder, destination.title};
            // Where it can't be told, reading the version shows why.
            const bool is_empty = !holds_files(store.disk, store.path(version)).value_or(true);
            (is_empty ? slot.empty : slot.versions).push_back(version);
        }
    }
    return {};
}

Result<Listing> glance_at_slot(const Store& store, const std::string& id) {
    Listing slot{id};
    const Result<Moves> moves = read_moves_if_reachable(store, slot.backups_failure);
    if (!moves) return moves.error();
    std::set<std::string> folders{id};
    for (const auto& [origin, destination] : *moves) {
        if (destination.owner == id) folders.insert(origin.folder);
    }
    for (const std::string& folder : folders) {
        if (const Status added = add_versions(store, folder, *moves, slot); !added) return added.error();
    }
    std::ranges::sort(slot.versions, {},
                      [](const Version& version) { return std::tie(version.name.text, version.area, version.folder); });
    return slot;
}

/// What changes whenever a slot gains or loses its name.
struct Names {
    Moves moves;
    std::set<std::string> ids;

    bool operator==(const Names&) const = default;
};

Result<Names> glance_at_names(const Store& store) {
    // Each slot's listing reports a failure that lasts.
    std::optional<Error> ignored;
    Result<Moves> moves = read_moves_if_reachable(store, ignored);
    if (!moves) return moves.error();
    const auto folders = list_live(store, store.path(Area::slots));
    if (!folders) return folders.error();
    Names names{std::move(*moves), {}};
    for (const std::string& folder : *folders) {
        if (!platform::is_temporary_name(folder) && content::check_folder_name(folder)) names.ids.insert(folder);
    }
    for (const auto& [origin, destination] : names.moves) {
        if (!destination.owner.empty()) names.ids.insert(destination.owner);
    }
    return names;
}

Result<Listing> read_settled_listing(const Store& store, const std::string& id) {
    return content::check_folder_name(id).and_then(
        [&] { return read_until_settled(store, [&] { return glance_at_slot(store, id); }); });
}

} // namespace

Result<Listing> read_listing(const Store& store, const std::string& id) {
    Result<Listing> slot = read_settled_listing(store, id);
    if (slot && slot->backups_failure) return *slot->backups_failure;
    return slot;
}

Result<Listing> read_listing_to_load(const Store& store, const std::string& id) {
    Result<Listing> slot = read_settled_listing(store, id);
    if (!slot) return slot;
    const Status plugged_in = platform::retry_after_io_error(
        [&] { return platform::check_no_broken_link(store.disk, store.path(Area::backups)); });
    if (!plugged_in && plugged_in.error().code() != ErrorCode::io) return plugged_in.error();
    if (!plugged_in) slot->backups_failure = plugged_in.error();
    if (slot->backups_failure && !slot->exists()) return *slot->backups_failure;
    return slot;
}

Result<Catalog> read_catalog(const Store& store) {
    Result<Names> names = glance_at_names(store);
    for (int attempt = 0; names && attempt < most_attempts; ++attempt) {
        Catalog catalog;
        for (const std::string& id : names->ids) {
            Result<Listing> slot = read_listing_to_load(store, id);
            if (!slot && !is_system_folder(id)) catalog.unlisted.push_back({id, slot.error()});
            if (slot && slot->exists()) catalog.slots.push_back(std::move(*slot));
        }
        Result<Names> later = glance_at_names(store);
        if (later && *later == *names) return catalog;
        names = std::move(later);
    }
    return names ? keeps_changing(store) : names.error();
}

Result<Survey> survey(const Store& store, std::initializer_list<Area> areas) {
    const auto list = [&](const FileName& folder) {
        return platform::retry_after_io_error([&] { return platform::list_if_there(store.disk, folder); });
    };
    Survey found;
    for (const Area area : areas) {
        const Result<std::vector<std::string>> folders = list(store.path(area));
        if (!folders) return folders.error();
        for (const std::string& folder : *folders) {
            if (store.is_bookkeeping(area, folder)) continue;
            const Result<std::vector<std::string>> names = list(store.path(area, folder));
            if (!names && !is_system_folder(folder)) found.failures.push_back(names.error());
            for (const std::string& name : names.value_or({})) {
                if (const std::optional<VersionName> version = VersionName::parse(name))
                    found.versions.push_back({*version, area, folder});
                if (const std::optional<Hidden> hidden = hidden_by(name))
                    found.versions.push_back({hidden->version, hidden->area, folder});
            }
        }
    }
    return found;
}

Error keeps_changing(const Store& store) {
    return Error(ErrorCode::busy, "the slots keep changing while they are read; try again")
        .with_file(store.folder.text());
}

} // namespace cairn::detail::slots
