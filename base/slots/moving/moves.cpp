#include "slots/moving/moves.hpp"

#include "content/data_name.hpp"
#include "slots/versions/manifest.hpp"
#include "slots/versions/rules.hpp"

#include <algorithm>

namespace cairn::detail::slots {

namespace {

/// One of the `Moves`, as the journal holds it.
struct Move {
    std::string folder{};
    std::string version{};
    std::string owner{};
    std::optional<std::string> title{};
};
CAIRN_FIELDS(Move, folder, version, owner, title);

FileName journal_of(const Store& store) { return store.path(Area::backups) / ".moves.data"; }

bool is_well_formed(const Move& move) {
    return content::check_folder_name(move.folder) && VersionName::parse(move.version) &&
           (move.owner.empty() || content::check_folder_name(move.owner));
}

} // namespace

bool has_journal(const Store& store) {
    return store.disk.info(journal_of(store)).value_or({}).kind != FileInfo::Kind::missing;
}

Result<Moves> read_moves_strictly(const Store& store) {
    const Result<std::unique_ptr<ByteSource>> source = store.disk.open(journal_of(store));
    if (!source) return source.error().code() == ErrorCode::not_found ? Result<Moves>(Moves()) : source.error();
    const Result<std::vector<Move>> stored =
        load<std::vector<Move>>(**source, {.threads = 1, .notices = ignore_notices, .limits = store.options.limits});
    if (!stored) return as_damage(stored.error());
    if (!std::ranges::all_of(*stored, is_well_formed))
        return Error(ErrorCode::damaged, "lists a bad name").with_file(journal_of(store).text());
    Moves moves;
    for (const Move& move : *stored)
        moves.try_emplace({move.folder, move.version}, Destination{move.owner, move.title});
    return moves;
}

Result<Moves> read_moves(const Store& store) {
    return read_moves_strictly(store).or_else(
        [](const Error& error) { return is_damage(error) ? Result<Moves>(Moves()) : error; });
}

Status write_moves(const Store& store, const Moves& moves) {
    std::vector<Move> stored;
    stored.reserve(moves.size());
    for (const auto& [origin, destination] : moves)
        stored.push_back({origin.folder, origin.version, destination.owner, destination.title});
    if (!stored.empty()) return save(journal_of(store), stored, {.threads = 1, .file_system = &store.disk});
    return store.disk.remove(journal_of(store)).and_then([&] {
        return store.disk.sync_folder(store.path(Area::backups));
    });
}

} // namespace cairn::detail::slots
