#include "slots/versions/catalog.hpp"

#include "content/data_name.hpp"
#include "platform/files.hpp"
#include "platform/temporary.hpp"
#include "slots/moving/moves.hpp"
#include "slots/versions/rules.hpp"
#include "slots/versions/work_name.hpp"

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

/// Lists `slots/` or a folder in it. Nothing if it doesn't exist.
Result<std::optional<std::vector<std::string>>> list_live(const Store& store, const FileName& folder) {
    Result<std::vector<std::string>> names = store.disk.list(folder);
    if (names) return std::optional(std::move(*names));
    if (names.error().code() != ErrorCode::not_found) return names.error();
    if (const Status unbroken = platform::check_no_broken_link(store.disk, folder); !unbroken) return unbroken.error();
    return std::nullopt;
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
    if (*live && folder == slot.id) slot.has_folder = true;
    const Result<std::vector<std::string>> kept =
        or_empty(platform::list_if_there(store.disk, store.path(Area::backups, folder)), slot.backups_failure);
    if (!kept) return kept.error();

    const std::vector<std::string> in_slots = live->value_or(std::vector<std::string>());
    for (const Area area : {Area::slots, Area::backups}) {
        for (const std::string& entry : area == Area::slots ? in_slots : *kept) {
            const std::optional<VersionName> name = VersionName::parse(entry);
            if (!name || is_hidden({area, *name}, *kept)) continue;
            const Move* move = find_move(moves, folder, entry);
            const std::string& owner = move != nullptr ? move->owner : folder;
            if (owner != slot.id) continue;
            slot.versions.push_back({*name, area, folder, move != nullptr ? move->title : std::nullopt});
        }
    }
    return {};
}

Result<Listing> glance_at_slot(const Store& store, const std::string& id) {
    Listing slot{id};
    const Result<Moves> moves = read_moves_if_reachable(store, slot.backups_failure);
    if (!moves) return moves.error();
    std::set<std::string> folders{id};
    for (const Move& move : *moves) {
        if (move.owner == id) folders.insert(move.folder);
    }
    for (const std::string& folder : folders) {
        if (const Status added = add_versions(store, folder, *moves, slot); !added) return added.error();
    }
    sort_versions(slot.versions);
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
    for (const std::string& folder : folders->value_or(std::vector<std::string>())) {
        if (!platform::is_temporary_name(folder) && content::check_folder_name(folder)) names.ids.insert(folder);
    }
    for (const Move& move : names.moves) {
        if (!move.owner.empty()) names.ids.insert(move.owner);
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
    if (slot->backups_failure && !slot->has_current()) return *slot->backups_failure;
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

Error keeps_changing(const Store& store) {
    return Error(ErrorCode::busy, "the slots keep changing while they are read; try again")
        .with_file(store.folder.text());
}

} // namespace cairn::detail::slots
