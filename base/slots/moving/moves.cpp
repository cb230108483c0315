#include "slots/moving/moves.hpp"

#include "content/data_name.hpp"
#include "slots/versions/manifest.hpp"
#include "slots/versions/rules.hpp"

#include <algorithm>

namespace cairn::detail::slots {

CAIRN_FIELDS(Move, folder, version, owner, title);

namespace {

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
    Result<Moves> moves =
        load<Moves>(**source, {.threads = 1, .notices = ignore_notices, .limits = store.options.limits});
    if (!moves) return as_damage(moves.error());
    if (std::ranges::all_of(*moves, is_well_formed)) return moves;
    return Error(ErrorCode::damaged, "lists a bad name").with_file(journal_of(store).text());
}

Result<Moves> read_moves(const Store& store) {
    return read_moves_strictly(store).or_else(
        [](const Error& error) { return is_damage(error) ? Result<Moves>(Moves()) : error; });
}

Status write_moves(const Store& store, const Moves& moves) {
    if (!moves.empty()) return save(journal_of(store), moves, {.threads = 1, .file_system = &store.disk});
    return store.disk.remove(journal_of(store)).and_then([&] {
        return store.disk.sync_folder(store.path(Area::backups));
    });
}

const Move* find_move(const Moves& moves, const std::string& folder, const std::string& version) {
    const auto found =
        std::ranges::find_if(moves, [&](const Move& move) { return move.folder == folder && move.version == version; });
    return found != moves.end() ? &*found : nullptr;
}

} // namespace cairn::detail::slots
